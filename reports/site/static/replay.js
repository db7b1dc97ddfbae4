/* global Page */
"use strict";

/** Steps through a play, marking each move's row of three. */
(() => {
  const MILLISECONDS_A_MOVE = 750;
  const slider = Page.byId("step");
  const moves = Number(slider.max);
  let timer = null;

  function show(number) {
    slider.value = number;
    for (const move of document.querySelectorAll("#board .move")) {
      move.classList.toggle("later", Number(move.dataset.move) > number);
    }
    for (const row of document.querySelectorAll("#board .row")) {
      row.classList.toggle("shown", Number(row.dataset.move) === number);
    }
    const total = Number(slider.dataset.seed) + number;
    Page.byId("readout").textContent = Page.t(number ? "replay.move" : "replay.seed", {
      number,
      moves,
      total,
    });
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    Page.byId("play").textContent = Page.t("replay.play");
  }

  function play() {
    if (slider.valueAsNumber === moves) show(0);
    Page.byId("play").textContent = Page.t("replay.pause");
    timer = setInterval(() => {
      show(slider.valueAsNumber + 1);
      if (slider.valueAsNumber === moves) pause();
    }, MILLISECONDS_A_MOVE);
  }

  function step(by) {
    pause();
    show(Math.min(moves, Math.max(0, slider.valueAsNumber + by)));
  }

  Page.on("play", "click", () => (timer === null ? play() : pause()));
  Page.on("back", "click", () => step(-1));
  Page.on("forward", "click", () => step(1));
  Page.on("step", "input", () => step(0));
  Page.byId("replay").hidden = false;
  show(moves);
})();
