/* global Page, Grid, PackingStock */
/* exported PackingSpace */
"use strict";

/** The room that pieces take and leave, and the rules about it: connection, symmetry and blocking. */
const PackingSpace = (() => {
  const BANNED_STEPS = { none: Grid.ALL_STEPS, corners: Grid.EDGE_STEPS, any: [] };
  /** Each takes a cell of a box that runs from (0, 0) to (right, bottom). */
  const MOTIONS = {
    "left-right": (x, y, right) => [right - x, y],
    "top-bottom": (x, y, right, bottom) => [x, bottom - y],
    diagonal: (x, y) => [y, x],
    "half-turn": (x, y, right, bottom) => [right - x, bottom - y],
    "quarter-turn": (x, y, right, bottom) => [bottom - y, x],
  };

  const boardCells = Page.once((question) => Grid.cellsOf(question.board));
  const usable = Page.once((question) =>
    Grid.without(boardCells(question), Grid.cellsOf(question.keep_empty ?? [])),
  );
  const coveredBy = (pieces) => pieces.flatMap((piece) => piece.cells);
  const uncovered = (question, pieces) => Grid.without(boardCells(question), coveredBy(pieces));

  /** The cells that no other piece of the same set may cover, beside the piece's own. */
  const halo = (question, cells) =>
    cells.flatMap((cell) => Grid.shifted(BANNED_STEPS[question.contact], cell));

  /** The cells that one more piece of a set may cover. */
  function openCells(question, pieces, setIndex) {
    const own = pieces.filter((piece) => piece.setIndex === setIndex);
    return Grid.without(usable(question), [...coveredBy(pieces), ...halo(question, coveredBy(own))]);
  }

  /** A function that moves cells by one of the motions of the board's bounding box. */
  function motion(question, name) {
    const { left, top, width, height } = Grid.box(boardCells(question));
    const moved = ([x, y]) => MOTIONS[name](x - left, y - top, width - 1, height - 1);
    return (cells) => Grid.shifted(cells.map(moved), [left, top]);
  }

  function* unjoined(question, pieces) {
    const cells = { empty: uncovered(question, pieces), covered: coveredBy(pieces) };
    for (const rule of Object.keys(cells).filter((key) => question[key] === "connected")) {
      const [smallest, ...others] = Grid.regions(cells[rule]).sort((one, other) => one.length - other.length);
      if (others.length) yield { rule, pieces: [], cell: smallest[0], cells: smallest };
    }
  }

  function* unmatched(question, pieces) {
    if (!Object.hasOwn(MOTIONS, question.symmetry ?? "")) return;
    const moved = motion(question, question.symmetry);
    const present = new Set(pieces.map(PackingStock.identity));
    for (const piece of pieces.filter(({ letter }) => letter)) {
      const image = { ...piece, cells: moved(piece.cells) };
      if (present.has(PackingStock.identity(image))) continue;
      yield {
        rule: "image",
        pieces: [piece],
        letter: piece.letter,
        cell: piece.cells[0],
        cells: image.cells,
      };
    }
  }

  /** Each shape that must be blocked: its name, its orientations, and the cells that are open to it. */
  function* blocked(question, pieces) {
    if (question.blocks === "rest") {
      for (const setIndex of PackingStock.setIndices(question)) {
        const open = openCells(question, pieces, setIndex);
        for (const kind of PackingStock.spareKinds(question, pieces, setIndex)) yield { ...kind, open };
      }
      return;
    }
    const open = question.blocks && uncovered(question, pieces);
    for (const [letter, rows] of Object.entries(question.blocks ?? {})) {
      yield { letter, orientations: Grid.orientations(Grid.cellsOf(rows), question.turns), open };
    }
  }

  function* unblocked(question, pieces) {
    for (const { letter, orientations, open } of blocked(question, pieces)) {
      const [cells] = Grid.places(orientations, open);
      if (!cells) continue;
      yield { rule: "blocks", pieces: [], letter, cell: cells[0], cells };
      return;
    }
  }

  /** The rules that do not hold, each with the `cells` to point at. More pieces may still mend any of them. */
  const unmet = (question, pieces) =>
    [unjoined, unmatched, unblocked].flatMap((rule) => [...rule(question, pieces)]);

  return {
    SYMMETRIES: Object.keys(MOTIONS),
    boardCells,
    usable,
    coveredBy,
    uncovered,
    halo,
    openCells,
    motion,
    unmet,
  };
})();
