/* global Grid, PackingSpace */
/* exported PackingMarks */
"use strict";

/**
 * Which conditions a picture can say, with the signs of a printed sheet. A `mark` is the name of the sign's
 * rule in the language files, and `at` is where the sign stands, if the condition's cells do not tell.
 */
const PackingMarks = (() => {
  const LONGEST_NAME_IN_A_CIRCLE = 2;

  function signOf({ least, most, letter, setIndex }) {
    if (letter) return least === 1 && letter.length <= LONGEST_NAME_IN_A_CIRCLE ? "piece_cover" : null;
    if (least === 1) return setIndex === undefined ? "cover" : "set_cover";
    if (most === 0) return setIndex === undefined ? "keep_empty" : "set_avoid";
    return null;
  }

  /** A function that takes the conditions in turn. A spot has room for one sign, and the first gets it. */
  function marker(question) {
    const board = Grid.keys(PackingSpace.boardCells(question));
    const isOnBoard = (cell) => board.has(Grid.key(cell));
    const taken = new Set();

    function takes(kind, cells) {
      const spots = cells.map((cell) => `${kind} ${cell}`);
      const isFree = !spots.some((spot) => taken.has(spot));
      if (isFree) for (const spot of spots) taken.add(spot);
      return isFree;
    }

    function inCell(condition) {
      const mark = signOf(condition);
      const isUnderstood = mark === "cover" && question.cover === "all";
      const kind = mark === "keep_empty" ? mark : "cell"; // a circled number may stand in an empty cell
      return mark && (isUnderstood || takes(kind, condition.cells)) && { mark };
    }

    function ofSeveralCells({ cells }) {
      const are = (others) => Grid.footprint(others.filter(isOnBoard)) === Grid.footprint(cells);
      const { left, top } = Grid.box(cells);
      if (cells.length > 2 && are(Grid.shifted(Grid.cellsOf(["XX", "XX"]), [left, top]))) {
        const at = [left + 0.5, top + 0.5];
        return takes("corner", [at]) && { mark: "corner_counts", at };
      }
      const around = (cell) => Grid.shifted(Grid.ALL_STEPS, cell);
      const at = cells.length > 2 && around(cells[0]).find((cell) => isOnBoard(cell) && are(around(cell)));
      if (at) return takes("cell", [at]) && { mark: "ring_counts", at };
      const isRegion = cells.length < board.size && Grid.regions(cells).length === 1;
      return isRegion && takes("region", cells) && { mark: "region_counts" };
    }

    return (condition) => {
      const { kind, cells, line, index, letter, setIndex } = condition;
      if (kind === "placed") return takes("piece", cells) && { mark: "placed" };
      if (kind !== "count") return null;
      if (cells.length === 1 && !line) return inCell(condition);
      if (letter !== undefined) return null;
      if (line) return takes(line, [[index, setIndex]]) && { mark: `${line}_counts` };
      return cells.length > 0 && ofSeveralCells(condition);
    };
  }

  function marked(question, conditions) {
    const markOf = marker(question);
    return conditions.map((condition) => ({ ...condition, ...markOf(condition) }));
  }

  return { marked };
})();
