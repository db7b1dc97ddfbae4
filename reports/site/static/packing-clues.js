/* global Grid */
/* exported PackingClues */
"use strict";

/** The rules about cells rather than pieces, and the score. */
const PackingClues = (() => {
  const keptEmpty = (question) => Grid.cellsOf(question.keep_empty ?? []);
  const without = (cells, others) => {
    const left = Grid.keys(others);
    return cells.filter((cell) => !left.has(Grid.key(cell)));
  };
  const usable = (question) => without(Grid.cellsOf(question.board), keptEmpty(question));
  const toCover = (question) =>
    question.cover === "all" ? usable(question) : Grid.cellsOf(question.cover ?? []);

  /** The rows and columns that have a count, each with the number of cells that are covered in it. */
  function lines(question, covered) {
    return ["column", "row"].flatMap((line, axis) =>
      (question[`${line}_counts`] ?? []).flatMap((wanted, index) => {
        const count = covered.filter((cell) => cell[axis] === index).length;
        return wanted === null ? [] : [{ line, index, wanted, count }];
      }),
    );
  }

  /** `broken` stays so whatever is added. `unmet` may still come right. */
  function judge(question, pieces) {
    const covered = pieces.flatMap((piece) => piece.cells);
    const emptyRegions = Grid.regions(without(Grid.cellsOf(question.board), covered));
    const counted = lines(question, covered);
    const asRule = (line) => ({ ...line, rule: `${line.line}_counts`, pieces: [] });
    const forbidden = Grid.keys(keptEmpty(question));
    const trespasses = pieces.flatMap((piece) => {
      const cell = piece.cells.find((own) => forbidden.has(Grid.key(own)));
      return cell ? [{ rule: "keep_empty", pieces: [piece], cell }] : [];
    });
    const [bare] = without(toCover(question), covered);
    return {
      lines: counted,
      free: emptyRegions.reduce((largest, part) => (part.length > largest.length ? part : largest), []),
      broken: [...trespasses, ...counted.filter(({ count, wanted }) => count > wanted).map(asRule)],
      unmet: [
        ...(bare ? [{ rule: "cover", pieces: [], cell: bare }] : []),
        ...counted.filter(({ count, wanted }) => count < wanted).map(asRule),
        ...(question.empty === "connected" && emptyRegions.length > 1 ? [{ rule: "empty", pieces: [] }] : []),
      ],
    };
  }

  function sharedEdges([one, other]) {
    const inside = Grid.keys(other.cells);
    const beside = one.cells.flatMap((cell) => Grid.shifted(Grid.EDGE_STEPS, cell));
    return beside.filter((cell) => inside.has(Grid.key(cell))).length;
  }

  /** Null for a question that has no score. */
  function score(question, pieces, pairs) {
    const sum = (items, measure) => items.reduce((total, item) => total + measure(item), 0);
    const covered = pieces.flatMap((piece) => piece.cells);
    const terms = {
      pieces: pieces.length,
      covered: covered.length,
      points: sum(covered, ([x, y]) => question.points?.[y]?.[x] ?? 0),
      r: sum(pairs, ({ distance }) => distance ** 2),
      distance: sum(pairs, ({ distance }) => distance),
      touching: sum(pairs, ({ distance }) => Number(distance === 0)),
      shared_edges: sum(pairs, ({ twins }) => sharedEdges(twins)),
    };
    return question.score
      ? sum(Object.entries(question.score), ([term, weight]) => weight * terms[term])
      : null;
  }

  return { keptEmpty, usable, toCover, judge, score };
})();
