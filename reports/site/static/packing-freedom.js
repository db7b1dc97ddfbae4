/* global Grid, PackingRules */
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
    return Grid.cellsOf(question.board).filter((cell) => !closed.has(Grid.key(cell)));
  }

  /** A piece whose twin is on the board must keep the rules about twins, and the limit on r. */
  function twinFilter(question, { pieces, r }, letter) {
    const twin = PackingRules.hasTwins(question) && pieces.find((piece) => piece.letter === letter);
    if (!twin) return () => true;
    const broken = PackingRules.twinRules(question, letter);
    const unspent = (question.r_at_most ?? Infinity) - r;
    return (cells) =>
      PackingRules.distance(cells, twin.cells) ** 2 <= unspent && !broken(cells, twin.cells).length;
  }

  function* places(question, letter, open) {
    const isOpen = Grid.keys(open);
    for (const shape of PackingRules.orientations(question, letter)) {
      for (const [x, y] of open) {
        const cells = Grid.shifted(shape, [x - shape[0][0], y - shape[0][1]]);
        if (cells.every((cell) => isOpen.has(Grid.key(cell)))) yield cells;
      }
    }
  }

  /** For one colour of a judged position: `places`, from unplaced letter to their number, and `s`. */
  function of(question, judged, colour) {
    const open = openCells(question, judged.pieces, colour);
    const placed = judged.pieces.filter((piece) => piece.colour === colour).map((piece) => piece.letter);
    const unplaced = Object.keys(question.pieces).filter((letter) => !placed.includes(letter));
    const counts = new Map(unplaced.map((letter) => [letter, 0]));
    const coverable = new Set();
    for (const letter of unplaced) {
      const suitsTwin = twinFilter(question, judged, letter);
      for (const cells of places(question, letter, open)) {
        if (!suitsTwin(cells)) continue;
        counts.set(letter, counts.get(letter) + 1);
        for (const cell of cells) coverable.add(Grid.key(cell));
      }
    }
    const free = open.filter((cell) => coverable.has(Grid.key(cell)));
    const shapes = unplaced.map((letter) => Grid.cellsOf(question.pieces[letter]));
    const slack = (measure) => shapes.reduce((rest, shape) => rest - measure(shape), measure(free));
    // Pieces that may touch share vertices, so then only the cells can run short.
    const vertexSlack = question.contact === "none" ? slack(vertexSum) : Infinity;
    return {
      places: counts,
      s: Math.min(
        slack((cells) => cells.length),
        vertexSlack,
      ),
    };
  }

  return { of };
})();
