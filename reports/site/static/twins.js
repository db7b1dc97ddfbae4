/* global Page */
"use strict";

/** Pointing at a piece, or at its column of the table, shows its twin and the walk between them. */
(() => {
  const lettered = document.querySelectorAll("#board [data-letter], #twins [data-letter]");
  const readout = Page.byId("readout");

  function show(letter) {
    Page.byId("board").classList.toggle("pointed", letter !== null);
    for (const element of lettered) element.classList.toggle("shown", element.dataset.letter === letter);
    if (letter === null) {
      readout.textContent = Page.t("twins.hint");
      return;
    }
    const distance = Number(document.querySelector("#twins th.shown").dataset.distance);
    readout.textContent = Page.t("twins.distance", { letter, distance, square: distance ** 2 });
  }

  // A finger cannot hover, so a tap keeps its pair in view until the next tap elsewhere.
  const follow = (event) =>
    show(event.target.closest("#board [data-letter], #twins [data-letter]")?.dataset.letter ?? null);
  document.addEventListener("pointerover", follow);
  document.addEventListener("focusin", follow);
})();
