/* global Page, Grid, Paint, Session, PackingRules */
/* exported PackingView */
"use strict";

/** Draws a judged position: the board, the meters, the trays and the messages. */
const PackingView = (() => {
  const { t, byId } = Page;
  const MOST_MESSAGES = 6;

  function picture(question, judged) {
    const cells = Grid.cellsOf(question.board);
    const wrong = new Set(judged.mistakes.flatMap((mistake) => mistake.pieces));
    const isSought = question.objective === "max-free-region" && judged.placed > 0;
    const free = isSought || judged.placed === judged.wanted ? judged.free : [];
    const pieces = judged.pieces.map((piece) => {
      const paint = `${judged.given.includes(piece) ? "given" : "set"}-${piece.colour}`;
      return Paint.piece(
        `piece ${paint}${wrong.has(piece) ? " wrong" : ""}`,
        piece.cells,
        piece.letter ?? "?",
      );
    });
    const touches = judged.mistakes
      .filter((mistake) => mistake.rule === "contact")
      .map(({ cell, other }) => [(cell[0] + other[0]) / 2, (cell[1] + other[1]) / 2]);
    return [
      Paint.area(
        "holes",
        Grid.cellsOf(question.board, (mark) => mark === "."),
        0,
      ),
      Paint.squares("cells", cells),
      Paint.area("frame", cells, 0),
      Paint.area("free", free),
      Paint.dots("free-dots", free),
      ...pieces,
      Paint.dots("touches", touches),
    ];
  }

  function meters(question, judged, freedoms) {
    const readings = {
      placed: `${judged.placed}/${judged.wanted}`,
      r: PackingRules.hasTwins(question) ? judged.r : null,
      free: judged.free.length,
      "freedom-0": freedoms[0].s,
      "freedom-1": freedoms[1]?.s ?? null,
    };
    for (const [id, reading] of Object.entries(readings)) {
      byId(id).textContent = reading;
      byId(id).parentElement.hidden = reading === null;
      byId(id).classList.toggle("negative", reading < 0);
    }
    const list = judged.pairs.map(({ letter, distance }) => `${letter}\u00a0${distance}`).join(", ");
    byId("distances").textContent = list && t("editor.distances", { list });
  }

  function trayButton(piece, places, side, isHeld) {
    const { left, top, width, height } = Grid.box(piece.cells);
    const viewBox = [left - (side - width) / 2, top - (side - height) / 2, side, side].join(" ");
    const { letter } = piece;
    const label = t(places === undefined ? "editor.tray_placed" : "editor.tray_piece", { letter, places });
    return Page.html(
      "button",
      {
        type: "button",
        id: `piece-${piece.colour}${piece.letter}`,
        class: { undefined: "used", 0: "stuck" }[places] ?? "",
        title: label,
        "aria-label": label,
        "aria-pressed": isHeld,
        "data-letter": piece.letter,
      },
      Page.svg("svg", { class: "picture", viewBox, "aria-hidden": true }, Paint.piece("", piece.cells)),
      Page.html("span", {}, Page.html("b", {}, letter), ` ${places ?? "✓"}`),
    );
  }

  /** The piece in hand is shown as it has been turned. */
  function trays(question, freedoms, held) {
    const side = Math.max(...Object.values(question.pieces).flatMap((rows) => [rows.length, rows[0].length]));
    const focused = document.activeElement.closest(".tray button")?.id;
    for (const colour of [0, 1]) {
      const buttons = Object.entries(freedoms[colour] ? question.pieces : {}).map(([letter, rows]) => {
        const isHeld = held?.letter === letter && held.colour === colour;
        const piece = isHeld ? held : { letter, colour, cells: Grid.cellsOf(rows) };
        return trayButton(piece, freedoms[colour].places.get(letter), side, isHeld);
      });
      byId(`tray-${colour}`).replaceChildren(...buttons);
    }
    if (focused) byId(focused)?.focus();
  }

  function mistakeText({ rule, cell, other, ...values }) {
    const [here, there] = [cell, other].map((place) => `(${place?.join(", ")})`);
    return t(`editor.mistake.${rule}`, { ...values, cell: here, other: there });
  }

  function deadEnd(freedoms) {
    const stuck = freedoms.flatMap(({ places }, colour) =>
      [...places]
        .filter(([, count]) => !count)
        .map(([letter]) => `${letter} (${t(`editor.set_${colour}`).toLowerCase()})`),
    );
    if (stuck.length) return t("editor.no_place", { letters: stuck.join(", ") });
    return freedoms.some(({ s }) => s < 0) ? t("editor.no_freedom") : null;
  }

  function messages(question, judged, freedoms) {
    const mistakes = judged.mistakes.slice(0, MOST_MESSAGES);
    if (mistakes.length) return mistakes.map((mistake) => [`wrong ${mistake.rule}`, mistakeText(mistake)]);
    if (!judged.keepsGiven) return [["warning given", t("editor.given_moved")]];
    if (judged.placed === judged.wanted) return [["good solved", t("editor.solved")]];
    const warning = question.objective !== "max-pieces" && deadEnd(freedoms);
    return [warning ? ["warning dead-end", warning] : ["fine", t("editor.fine")]];
  }

  function settings(question) {
    byId("width").value = question.board[0].length;
    byId("height").value = question.board.length;
    byId("limit").value = question.r_at_most ?? "";
    byId("limit").parentElement.hidden = !PackingRules.hasTwins(question);
    byId("draw-1").hidden = question.sets === 1;
  }

  function panel(question, judged, freedoms) {
    meters(question, judged, freedoms);
    settings(question);
    Session.say(messages(question, judged, freedoms));
  }

  return { picture, panel, trays };
})();
