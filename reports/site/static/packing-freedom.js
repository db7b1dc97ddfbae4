/* global Grid, PackingStock, PackingClues, PackingRules */
/* exported PackingFreedom */
"use strict";

/** Where the unplaced pieces still fit, and Shamsutdinov's degree of freedom S. */
const PackingFreedom = (() => {
  const BLOCK = [
    [0, 0],
    [1, 0],
    [0, 1],
    [1, 1],
  ];

  /** 4·f0 + fc − 2·fi − fd, which comes to the number of grid vertices that the cells touch. */
  function vertexSum(cells) {
    const inside = Grid.keys(cells);
    const blockCorners = Grid.distinct(cells.flatMap(([x, y]) => Grid.shifted(BLOCK, [x - 1, y - 1])));
    let [edges, fullBlocks, diagonalBlocks] = [0, 0, 0];
    for (const corner of blockCorners) {
      const [here, right, below, across] = Grid.shifted(BLOCK, corner).map((cell) =>
        inside.has(Grid.key(cell)),
      );
      edges += Number(here && right) + Number(here && below);
      fullBlocks += Number(here && right && below && across);
      diagonalBlocks += Number(here === across && right === below && here !== right);
    }
    return 4 * cells.length + fullBlocks - 2 * edges - diagonalBlocks;
  }

  function openCells(question, pieces, colour) {
    const closed = Grid.keys(
      pieces.flatMap(({ cells, colour: own }) => [
        ...cells,
        ...(own === colour ? PackingRules.halo(question, cells) : []),
      ]),
    );
    return PackingClues.usable(question).filter((cell) => !closed.has(Grid.key(cell)));
  }

  /** A piece whose twin is on the board must keep the rules about twins, and the limit on r. */
  function twinFilter(question, { pieces, r }, letter) {
    const twin = PackingStock.hasTwins(question) && pieces.find((piece) => piece.letter === letter);
    if (!twin) return () => true;
    const broken = PackingRules.twinRules(question, letter);
    const unspent = (question.r_at_most ?? Infinity) - r;
    return (cells) =>
      PackingRules.distance(cells, twin.cells) ** 2 <= unspent && !broken(cells, twin.cells).length;
  }

  /** Keys add up as cells do, which spares making the cells of each place that does not fit. */
  function* places({ orientations }, open) {
    const isOpen = Grid.keys(open);
    for (const shape of orientations) {
      const [[left, top]] = shape;
      const steps = Grid.shifted(shape, [-left, -top]).map(Grid.key);
      for (const [x, y] of open) {
        const first = Grid.key([x, y]);
        if (steps.every((step) => isOpen.has(first + step))) yield Grid.shifted(shape, [x - left, y - top]);
      }
    }
  }

  /**
   * For one colour of a judged position: `places`, from each letter that is not used up to its number of
   * places; `stuck`, the letters that are still needed and have none; and `s`.
   */
  function of(question, judged, colour) {
    const finished = judged.pieces.filter((piece) => !piece.isUnfinished);
    const open = openCells(question, finished, colour);
    const placed = ({ letter }) => PackingStock.copiesOf(finished, letter, colour).length;
    const unplaced = PackingStock.kindsOf(question, colour).filter((kind) => placed(kind) < kind.most);
    const counts = new Map(unplaced.map(({ letter }) => [letter, 0]));
    const coverable = new Set();
    for (const kind of unplaced) {
      const suitsTwin = twinFilter(question, judged, kind.letter);
      for (const cells of places(kind, open)) {
        if (!suitsTwin(cells)) continue;
        counts.set(kind.letter, counts.get(kind.letter) + 1);
        for (const cell of cells) coverable.add(Grid.key(cell));
      }
    }
    const free = open.filter((cell) => coverable.has(Grid.key(cell)));
    const needed = unplaced.filter((kind) => placed(kind) < kind.least);
    const slack = (measure) =>
      needed.reduce((rest, kind) => rest - (kind.least - placed(kind)) * measure(kind.shape), measure(free));
    // Pieces that may touch share vertices, so then only the cells can run short.
    const vertexSlack = question.contact === "none" ? slack(vertexSum) : Infinity;
    const cellSlack = slack((cells) => cells.length);
    const stuck = needed.map(({ letter }) => letter).filter((letter) => !counts.get(letter));
    return { places: counts, stuck, s: Math.min(cellSlack, vertexSlack) };
  }

  return { of };
})();
