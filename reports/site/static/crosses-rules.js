/* global Grid */
/* exported CrossesRules */
"use strict";

/** The rules of crosses. `crosses` is a set of cells' keys. */
const CrossesRules = (() => {
  const DIRECTIONS = [
    [1, 0],
    [0, 1],
    [1, 1],
    [1, -1],
  ];

  function rowThrough(crosses, [x, y], [dx, dy]) {
    const row = [[x, y]];
    for (let i = 1; crosses.has(Grid.key([x + i * dx, y + i * dy])); i++) row.push([x + i * dx, y + i * dy]);
    for (let i = 1; crosses.has(Grid.key([x - i * dx, y - i * dy])); i++)
      row.unshift([x - i * dx, y - i * dy]);
    return row;
  }

  /** Why a cross may not go on the cell, or null, and the longest rows that it would be part of. */
  function judgeMove(crosses, cell) {
    if (crosses.has(Grid.key(cell))) return { refusal: "occupied", rows: [], length: 0 };
    const rows = DIRECTIONS.map((direction) => rowThrough(crosses, cell, direction));
    const length = Math.max(...rows.map((row) => row.length));
    const refusal = length === 3 ? null : length < 3 ? "too_short" : "too_long";
    return { refusal, rows: rows.filter((row) => row.length === length), length };
  }

  function legalMoves(cells) {
    const crosses = Grid.keys(cells);
    const border = Grid.distinct(cells.flatMap((cell) => Grid.shifted(Grid.ALL_STEPS, cell)));
    return border.filter((cell) => !judgeMove(crosses, cell).refusal);
  }

  function isLegalPlay(seed, moves) {
    const crosses = Grid.keys(seed);
    return moves.every((cell) => !judgeMove(crosses, cell).refusal && crosses.add(Grid.key(cell)));
  }

  /** A turn and shift of the grid that takes one seed onto the other, or null if they differ in shape. */
  function motionOnto(seed, target) {
    if (seed.length !== target.length) return null;
    const turn = Grid.TURNS.free.find((turn) => Grid.form(seed.map(turn)) === Grid.form(target));
    if (!turn) return null;
    const [from, to] = [Grid.box(seed.map(turn)), Grid.box(target)];
    return (cells) => Grid.shifted(cells.map(turn), [to.left - from.left, to.top - from.top]);
  }

  return { judgeMove, legalMoves, isLegalPlay, motionOnto };
})();
