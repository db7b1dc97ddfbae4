/* global Grid, Paint, PackingStock, PackingClues */
/* exported PackingPicture */
"use strict";

/** A judged position as the elements of the board, with its clues and the coordinates that messages quote. */
const PackingPicture = (() => {
  const RULER = 0.62; // the room for the coordinates, in cells
  const COUNTS = 0.9;

  function coordinates({ width, height }) {
    const numbered = (length, cellAt) => Array.from({ length }, (_, index) => [cellAt(index), index]);
    const beside = -0.5 - RULER / 2;
    const all = [...numbered(width, (x) => [x, beside]), ...numbered(height, (y) => [beside, y])];
    return Paint.figures("coordinates", 0.34, all);
  }

  function lineCounts({ width, height }, lines) {
    return lines.map(({ line, index, wanted, count }) => {
      const state = ["short", "met", "over"][Math.sign(count - wanted) + 1];
      return Paint.figures(`count ${state}`, 0.5, [
        [line === "row" ? [width, index] : [index, height], wanted],
      ]);
    });
  }

  function points(question) {
    const numbered = Grid.cellsOf(question.board).map(([x, y]) => [
      [x + 0.2, y + 0.28],
      question.points?.[y]?.[x],
    ]);
    return Paint.figures(
      "points",
      0.27,
      numbered.filter(([, number]) => number),
    );
  }

  /** The search's pieces are darker than the reader's. `lifted` is a cell of the piece that is in hand. */
  function pieces(judged, lifted) {
    const wrong = new Set(judged.mistakes.flatMap((mistake) => mistake.pieces));
    return judged.pieces.map((piece) => {
      const states = {
        wrong: wrong.has(piece),
        unfinished: piece.isUnfinished,
        required: judged.given.includes(piece),
        lifted: lifted && piece.cells.some((cell) => Grid.same(cell, lifted)),
      };
      const paint = `${piece.isFound ? "set" : "given"}-${piece.colour}`;
      const classes = ["piece", paint, ...Object.keys(states).filter((state) => states[state])];
      return Paint.piece(classes.join(" "), piece.cells, piece.letter ?? (piece.isUnfinished ? "" : "?"));
    });
  }

  function show(board, question, judged, lifted) {
    const frame = Grid.box(Grid.cellsOf(question.board, () => true));
    const cells = Grid.cellsOf(question.board);
    const isSought = PackingStock.measureOf(question) === "free_region" && judged.placed > 0;
    const free = isSought || judged.placed === judged.wanted ? judged.free : [];
    const touches = judged.mistakes
      .filter((mistake) => mistake.rule === "contact")
      .map(({ cell, other }) => [(cell[0] + other[0]) / 2, (cell[1] + other[1]) / 2]);
    const elements = [
      coordinates(frame),
      Paint.area(
        "holes",
        Grid.cellsOf(question.board, (mark) => mark === "."),
        0,
      ),
      Paint.squares("cells", cells),
      Paint.area("frame", cells, 0),
      Paint.area("free", free),
      Paint.dots("free-dots", free),
      ...pieces(judged, lifted),
      Paint.dots(
        "to-cover",
        question.cover === "all" ? [] : Grid.shifted(PackingClues.toCover(question), [-0.27, -0.27]),
      ),
      Paint.figures(
        "keep-empty",
        0.7,
        PackingClues.keptEmpty(question).map((cell) => [cell, "×"]),
      ),
      points(question),
      ...lineCounts(frame, judged.lines),
      Paint.dots("touches", touches),
    ];
    board.show(frame, elements, { before: RULER, ...(judged.lines.length && { after: COUNTS }) });
  }

  return { show };
})();
