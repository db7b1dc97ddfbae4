/* global Grid, Paint, PackingStock, PackingSpace, PackingScore, PackingQuestion, PackingView */
/* global Board, PackingSigns */
/* exported PackingPicture */
"use strict";

/** A judged position as the elements of the board, with its clues and the coordinates that messages quote. */
const PackingPicture = (() => {
  const RULER = 0.62; // the room for the coordinates, in cells
  const numbered = (length, cellAt) => Array.from({ length }, (_, index) => [cellAt(index), index]);

  function coordinates({ width, height }) {
    const beside = -0.5 - RULER / 2;
    const all = [...numbered(width, (x) => [x, beside]), ...numbered(height, (y) => [beside, y])];
    return Paint.figures("coordinates", 0.34, all);
  }

  /** Where a setter types the counts. */
  function slots({ width, height }) {
    const all = [...numbered(width, (x) => [x, height]), ...numbered(height, (y) => [width, y])];
    return all.map(([cell]) => Paint.area("slot", [cell], 0.12));
  }

  /** Pieces that an instance would give are lighter. `lifted` is a cell of the piece that is in hand. */
  function pieces({ isSetting }, judged, lifted, marked) {
    const wrong = new Set(judged.mistakes.flatMap((mistake) => mistake.pieces));
    return judged.pieces.map((piece) => {
      const states = {
        wrong: wrong.has(piece),
        unfinished: piece.isUnfinished,
        required: judged.given.includes(piece),
        lifted: lifted && piece.cells.some((cell) => Grid.same(cell, lifted)),
      };
      const paint = `${(isSetting ? states.required : !piece.isFound) ? "given" : "set"}-${piece.setIndex}`;
      const classes = ["piece", paint, ...Object.keys(states).filter((state) => states[state])];
      return Paint.piece(
        classes.join(" "),
        piece.cells,
        piece.letter ?? (piece.isUnfinished ? "" : "?"),
        marked,
      );
    });
  }

  /** The empty cells that the question is about. */
  function soughtCells(question, { pieces, placed, wanted }) {
    const weights = PackingScore.weightsOf(question);
    if ("enclosed" in weights) return PackingScore.enclosedCells(question, pieces);
    const isShown = "free_region" in weights || (placed === wanted && PackingStock.hasTwins(question));
    return isShown && placed ? PackingScore.freeRegion(question, pieces) : [];
  }

  /** `sketch` is the shape that a setter is drawing. */
  function show(board, state, judged, { lifted, sketch = [] }) {
    const { question, isSetting } = state;
    const frame = PackingQuestion.frameOf(question);
    const cells = PackingSpace.boardCells(question);
    const sought = soughtCells(question, judged);
    const clues = PackingSigns.of(state, judged, frame);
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
      Paint.area("free", sought),
      Paint.dots("free-dots", Grid.without(sought, clues.marked)),
      ...clues.under,
      ...pieces(state, judged, lifted, clues.marked),
      Paint.area(
        `pointed ${judged.mistakes.length ? "wrong" : ""}`,
        PackingView.pointedAt(judged)?.cells ?? [],
        0.02,
      ),
      ...(isSetting ? slots(frame) : []),
      ...clues.over,
      Paint.dots("touches", touches),
      Paint.area("sketch", sketch),
    ];
    const withSlots = Grid.box([
      [0, 0],
      [frame.width, frame.height],
    ]);
    const after = Board.MARGIN + clues.room;
    board.show(isSetting ? withSlots : frame, elements, { before: RULER, after });
  }

  return { show };
})();
