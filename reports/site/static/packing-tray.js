/* global Page, Paint, PackingStock */
/* exported PackingTray */
"use strict";

/** A row of buttons for each set, one for each kind of piece. */
const PackingTray = (() => {
  const { t, byId, html } = Page;
  let builtFor = null;

  /** The buttons outlive every change of the position, because a press on a replaced button is lost. */
  function build(question) {
    const trays = PackingStock.setIndices(question).map((setIndex) => {
      const buttons = PackingStock.kindsOf(question, setIndex).map(({ letter }) =>
        html("button", {
          type: "button",
          id: `piece-${setIndex}${letter}`,
          "data-set-index": setIndex,
          "data-letter": letter,
        }),
      );
      const label = t(`editor.set_${setIndex}`);
      return html(
        "div",
        { class: `tray set-${setIndex}`, id: `tray-${setIndex}`, role: "group", "aria-label": label },
        buttons,
      );
    });
    byId("trays").replaceChildren(...trays);
  }

  /** `places` is undefined once every copy is on the board. */
  function fill(button, picture, { letter, places, copies, isHeld, isStuck }) {
    const label = t(places === undefined ? "editor.tray_placed" : "editor.tray_piece", { letter, places });
    button.className = isStuck ? "stuck" : places === undefined ? "used" : "";
    button.title = button.ariaLabel = copies ? `${label}, ${t("editor.tray_copies", { copies })}` : label;
    button.ariaPressed = isHeld;
    const caption = html("span", {}, html("b", {}, letter), ` ${places ?? "✓"}`);
    button.replaceChildren(picture, caption, ...(copies ? [html("span", {}, copies)] : []));
  }

  /** The piece in hand is shown as it has been turned. */
  function show(question, judged, freedoms, held) {
    const stock = JSON.stringify([question.sets, question.pieces]);
    if (stock !== builtFor) build(question);
    builtFor = stock;
    for (const setIndex of PackingStock.setIndices(question)) {
      const kinds = PackingStock.kindsOf(question, setIndex);
      byId(`tray-${setIndex}`).style.setProperty("--kinds", kinds.length);
      const side = Math.max(...kinds.map(({ shape }) => Math.max(...shape.flat()) + 1));
      for (const kind of kinds) {
        const { letter } = kind;
        const isHeld = held?.letter === letter && held.setIndex === setIndex;
        const placed = PackingStock.copiesOf(judged.pieces, letter, setIndex).length;
        const copies = question.copies ? `${placed}/${PackingStock.rangeText(kind.least, kind.most)}` : "";
        const picture = Paint.thumbnail(isHeld ? held.cells : kind.shape, side);
        const places = freedoms[setIndex].places.get(letter);
        const isStuck = freedoms[setIndex].stuck.includes(letter);
        fill(byId(`piece-${setIndex}${letter}`), picture, { letter, places, copies, isHeld, isStuck });
      }
    }
  }

  return { show };
})();
