/* global Grid, PackingStock, PackingSpace */
/* exported PackingScore */
"use strict";

/** All that can be measured of a layout: the terms of a score, the score, and the free region. */
const PackingScore = (() => {
  const TWIN_TERMS = ["r", "distance", "touching", "shared_edges"];
  const TERMS = ["pieces", "covered", "points", "piece_points", "enclosed", ...TWIN_TERMS];
  const sum = (items, measure) => items.reduce((total, item) => total + measure(item), 0);

  function sharedEdges([one, other]) {
    const beside = one.cells.flatMap((cell) => Grid.shifted(Grid.EDGE_STEPS, cell));
    return beside.length - Grid.without(beside, other.cells).length;
  }

  function freeRegion(question, pieces) {
    const regions = Grid.regions(PackingSpace.uncovered(question, pieces));
    return regions.reduce((largest, region) => (region.length > largest.length ? region : largest), []);
  }

  /** The uncovered cells that no walk by edges and corners joins to a hole, or to the outside. */
  function enclosedCells(question, pieces) {
    const board = Grid.keys(PackingSpace.boardCells(question));
    const isInland = (cell) => Grid.shifted(Grid.ALL_STEPS, cell).every((next) => board.has(Grid.key(next)));
    const regions = Grid.regions(PackingSpace.uncovered(question, pieces), Grid.ALL_STEPS);
    return regions.filter((region) => region.every(isInland)).flat();
  }

  /** `score` is null for a question that has none. */
  function measures(question, pieces, pairs) {
    const covered = PackingSpace.coveredBy(pieces);
    const terms = {
      pieces: pieces.filter(({ letter }) => letter).length,
      covered: covered.length,
      points: sum(covered, ([x, y]) => question.points?.[y][x] ?? 0),
      piece_points: sum(pieces, ({ letter }) => PackingStock.entryOf(question.piece_points, letter) ?? 0),
      enclosed: enclosedCells(question, pieces).length,
      r: sum(pairs, ({ distance }) => distance ** 2),
      distance: sum(pairs, ({ distance }) => distance),
      touching: sum(pairs, ({ distance }) => Number(distance === 0)),
      shared_edges: sum(pairs, ({ twins }) => sharedEdges(twins)),
    };
    const weighted = ([term, weight]) => weight * terms[term];
    const score = question.score ? sum(Object.entries(question.score), weighted) : null;
    return { ...terms, score, free_region: freeRegion(question, pieces).length };
  }

  /** The weight of each term that the question's objective counts. */
  function weightsOf(question) {
    const measure = PackingStock.measureOf(question);
    return measure === "score" ? question.score : { [measure]: 1 };
  }

  return { TERMS, TWIN_TERMS, freeRegion, enclosedCells, measures, weightsOf };
})();
