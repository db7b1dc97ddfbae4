/* exported Grid */
"use strict";

/** Cells are [x, y] pairs, x right and y down. A shape is an array of cells. */
const Grid = (() => {
  const EDGE_STEPS = [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ];
  const CORNER_STEPS = [
    [1, 1],
    [-1, 1],
    [-1, -1],
    [1, -1],
  ];
  const ALL_STEPS = [...EDGE_STEPS, ...CORNER_STEPS];
  const ROTATIONS = [([x, y]) => [x, y], ([x, y]) => [-y, x], ([x, y]) => [-x, -y], ([x, y]) => [y, -x]];
  const REFLECTIONS = [([x, y]) => [-x, y], ([x, y]) => [x, -y], ([x, y]) => [y, x], ([x, y]) => [-y, -x]];
  const TURNS = { free: [...ROTATIONS, ...REFLECTIONS], rotate: ROTATIONS, fixed: ROTATIONS.slice(0, 1) };

  /** Different for every cell whose coordinates are within 16,000 of the origin. */
  const key = ([x, y]) => y * 32768 + x;
  const keys = (cells) => new Set(cells.map(key));
  const same = (one, other) => key(one) === key(other);
  const distinct = (cells) => [...new Map(cells.map((cell) => [key(cell), cell])).values()];
  const shifted = (cells, [dx, dy]) => cells.map(([x, y]) => [x + dx, y + dy]);

  function without(cells, others) {
    const unwanted = keys(others);
    return cells.filter((cell) => !unwanted.has(key(cell)));
  }

  function box(cells) {
    const [xs, ys] = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
    const [left, top, right, bottom] = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    return { left, top, right, bottom, width: right - left + 1, height: bottom - top + 1 };
  }

  function normalised(cells) {
    const { left, top } = box(cells);
    return shifted(cells, [-left, -top]);
  }

  /** Equal for two shapes exactly when they cover the same cells. */
  const footprint = (cells) =>
    cells
      .map(key)
      .sort((a, b) => a - b)
      .join();

  /** Equal for two shapes exactly when one is a translation of the other. */
  const form = (cells) => footprint(normalised(cells));

  function orientations(shape, turns) {
    const images = TURNS[turns].map((turn) => normalised(shape.map(turn)));
    return [...new Map(images.map((image) => [footprint(image), image])).values()];
  }

  /** The connected parts. */
  function regions(cells, steps = EDGE_STEPS) {
    const unseen = keys(cells);
    const parts = [];
    for (const start of cells) {
      if (!unseen.delete(key(start))) continue;
      const part = [start];
      for (const cell of part) part.push(...shifted(steps, cell).filter((next) => unseen.delete(key(next))));
      parts.push(part);
    }
    return parts;
  }

  /** Each way to lay the shapes on the open cells. Keys add up as cells do, which makes a misfit cheap. */
  function* places(shapes, open) {
    const isOpen = keys(open);
    for (const shape of shapes) {
      const [[left, top]] = shape;
      const steps = shifted(shape, [-left, -top]).map(key);
      for (const [x, y] of open) {
        const first = key([x, y]);
        if (steps.every((step) => isOpen.has(first + step))) yield shifted(shape, [x - left, y - top]);
      }
    }
  }

  /** The cells from the middle of the shape outwards. */
  function inmostFirst(cells) {
    const remoteness = ([x, y]) => cells.reduce((sum, [u, v]) => sum + (x - u) ** 2 + (y - v) ** 2, 0);
    return cells
      .map((cell) => [remoteness(cell), cell])
      .sort((a, b) => a[0] - b[0])
      .map(([, cell]) => cell);
  }

  function cellsOf(rows, isWanted = (mark) => mark !== ".") {
    return rows.flatMap((row, y) => [...row].flatMap((mark, x) => (isWanted(mark) ? [[x, y]] : [])));
  }

  /** A picture of the frame, from [mark, cells] pairs. */
  function rowsOf({ left, top, width, height }, marked) {
    const rows = Array.from({ length: height }, () => Array(width).fill("."));
    for (const [mark, cells] of marked) for (const [x, y] of cells) rows[y - top][x - left] = mark;
    return rows.map((row) => row.join(""));
  }

  return {
    EDGE_STEPS,
    ALL_STEPS,
    TURNS,
    key,
    keys,
    same,
    distinct,
    shifted,
    without,
    box,
    normalised,
    footprint,
    form,
    orientations,
    regions,
    places,
    inmostFirst,
    cellsOf,
    rowsOf,
  };
})();
