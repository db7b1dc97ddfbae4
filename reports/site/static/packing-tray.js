/* global Page, Grid, Paint, PackingStock */
/* exported PackingTray */
"use strict";

/** A row of buttons for each set, one for each kind of piece. */
const PackingTray = (() => {
  const { t, byId, html, svg } = Page;
  let builtFor = null;

  /** The buttons outlive every change of the position, because a press on a replaced button is lost. */
  function build(question) {
    const trays = PackingStock.colours(question).map((colour) => {
      const buttons = PackingStock.kindsOf(question, colour).map(({ letter }) =>
        html("button", {
          type: "button",
          id: `piece-${colour}${letter}`,
          "data-colour": colour,
          "data-letter": letter,
        }),
      );
      const label = t(`editor.set_${colour}`);
      return html(
        "div",
        { class: `tray set-${colour}`, id: `tray-${colour}`, role: "group", "aria-label": label },
        buttons,
      );
    });
    byId("trays").replaceChildren(...trays);
  }

  function thumbnail(cells, side) {
    const { left, top, width, height } = Grid.box(cells);
    const viewBox = [left - (side - width) / 2, top - (side - height) / 2, side, side].join(" ");
    return svg("svg", { class: "picture", viewBox, "aria-hidden": true }, Paint.piece("", cells));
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

  /** Such as `2`, `1–3` or `0–∞`. */
  const amountOf = ({ least, most }) => [...new Set([least, most === Infinity ? "∞" : most])].join("–");

  /** The piece in hand is shown as it has been turned. */
  function show(question, judged, freedoms, held) {
    const stock = JSON.stringify([question.sets, question.pieces]);
    if (stock !== builtFor) build(question);
    builtFor = stock;
    for (const colour of PackingStock.colours(question)) {
      const kinds = PackingStock.kindsOf(question, colour);
      byId(`tray-${colour}`).style.setProperty("--kinds", kinds.length);
      const side = Math.max(...kinds.map(({ shape }) => Math.max(...shape.flat()) + 1));
      for (const kind of kinds) {
        const { letter } = kind;
        const isHeld = held?.letter === letter && held.colour === colour;
        const placed = PackingStock.copiesOf(judged.pieces, letter, colour).length;
        const copies = question.copies ? `${placed}/${amountOf(kind)}` : "";
        const picture = thumbnail(isHeld ? held.cells : kind.shape, side);
        const places = freedoms[colour].places.get(letter);
        const isStuck = freedoms[colour].stuck.includes(letter);
        fill(byId(`piece-${colour}${letter}`), picture, { letter, places, copies, isHeld, isStuck });
      }
    }
  }

  return { show };
})();
