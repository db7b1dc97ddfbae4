/* global Grid, PackingStock, PackingSpace, PackingRules */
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

  /** A piece whose twin is on the board must keep the rules about twins, and the limit on r. */
  function twinFilter(question, { pieces, measures }, letter) {
    const twin = PackingStock.hasTwins(question) && pieces.find((piece) => piece.letter === letter);
    if (!twin) return () => true;
    const broken = PackingRules.twinRules(question, letter);
    const unspent = (question.r_at_most ?? Infinity) - measures.r;
    return (cells) =>
      PackingRules.distance(cells, twin.cells) ** 2 <= unspent && !broken(cells, twin.cells).length;
  }

  /**
   * For one set of a judged position: `places`, from each letter that is not used up to its number of
   * places; `stuck`, the letters that are still needed and have none; and `s`.
   */
  function of(question, judged, setIndex) {
    const finished = judged.pieces.filter((piece) => !piece.isUnfinished);
    const open = PackingSpace.openCells(question, finished, setIndex);
    const placed = ({ letter }) => PackingStock.copiesOf(finished, letter, setIndex).length;
    const unplaced = PackingStock.spareKinds(question, finished, setIndex);
    const counts = new Map(unplaced.map(({ letter }) => [letter, 0]));
    const coverable = new Set();
    for (const kind of unplaced) {
      const suitsTwin = twinFilter(question, judged, kind.letter);
      for (const cells of Grid.places(kind.orientations, open)) {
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
