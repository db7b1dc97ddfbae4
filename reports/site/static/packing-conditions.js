/* global Page, Grid, PackingStock, PackingSpace, PackingMarks */
/* exported PackingConditions */
"use strict";

/**
 * A question's conditions: those of `require`, and those that its marked cells and line counts stand for.
 * Each has a `kind`, and the `cells` that it is about:
 *
 *   count          `least` to `most` of the cells are covered; perhaps only by `letter` or `setIndex`, and
 *                  perhaps they are the `line` ("row" or "column") with this `index`
 *   placed         the `piece` lies on the board
 *   all, any, not  of its `parts`
 *
 * One from `require` has its `number` there. One that the board can show has a `mark`, from PackingMarks.
 */
const PackingConditions = (() => {
  const LINES = ["column", "row"]; // by the coordinate that the line's cells share
  const SHORT_KEYS = ["cover", "keep_empty", "row_counts", "column_counts"];

  function parsed(question, written) {
    const kind = ["all", "any", "not", "placed"].find((key) => key in written);
    if (kind === "placed") {
      const [piece] = PackingStock.piecesOf(question, [{ set: 1, ...written.placed }]);
      return { kind, piece, cells: piece.cells };
    }
    if (kind) {
      const parts = [written[kind]].flat().map((part) => parsed(question, part));
      return { kind, parts, cells: Grid.distinct(parts.flatMap((part) => part.cells)) };
    }
    const axis = LINES.findIndex((line) => line in written);
    const [line, index] = [LINES[axis], written[LINES[axis]]];
    const cells = written.cells ?? PackingSpace.boardCells(question).filter((cell) => cell[axis] === index);
    const [least, most = least] = [written.covered].flat();
    const setIndex = written.set && PackingStock.setsOf(question).length > 1 ? written.set - 1 : undefined;
    return { kind: "count", cells, least, most, line, index, letter: written.piece, setIndex };
  }

  /** The short keys, as `require` would say them. */
  function* shortKeys(question) {
    const toCover =
      question.cover === "all" ? PackingSpace.usable(question) : Grid.cellsOf(question.cover ?? []);
    for (const cell of Grid.cellsOf(question.keep_empty ?? [])) yield { cells: [cell], covered: 0 };
    for (const cell of toCover) yield { cells: [cell], covered: 1 };
    for (const line of LINES) {
      for (const [index, covered] of (question[`${line}_counts`] ?? []).entries()) {
        if (covered !== null) yield { [line]: index, covered };
      }
    }
  }

  const flattened = (condition) =>
    condition.kind === "all" ? condition.parts.flatMap(flattened) : [condition];

  const of = Page.once((question) => {
    const numbered = (written, index) =>
      flattened(parsed(question, written)).map((condition) => ({ ...condition, number: index + 1 }));
    const short = [...shortKeys(question)].map((written) => parsed(question, written));
    return PackingMarks.marked(question, [...short, ...(question.require ?? []).flatMap(numbered)]);
  });

  function judgeCount({ cells, least, most, letter, setIndex }, pieceOn) {
    const isOfSet = (piece) => setIndex === undefined || piece.setIndex === setIndex;
    const isCounted = (piece) => piece && isOfSet(piece) && (letter === undefined || piece.letter === letter);
    const covering = cells.map(pieceOn);
    const count = covering.filter(isCounted).length;
    const reach = covering.filter((piece) => !piece || piece.isUnfinished || isCounted(piece)).length;
    const holds = least <= count && count <= most;
    const isFinal = holds ? reach <= most : count > most || reach < least;
    return { holds, isFinal, count, pieces: count > most ? [...new Set(covering.filter(isCounted))] : [] };
  }

  /** Whether it `holds`, and whether that `isFinal`: no further piece can change it. */
  function verdictOn(condition, pieceOn) {
    const { kind, cells, parts } = condition;
    if (kind === "count") return judgeCount(condition, pieceOn);
    if (kind === "placed") {
      const whole = cells.map(pieceOn).find((piece) => piece?.letter);
      const holds = Boolean(whole) && PackingStock.identity(whole) === PackingStock.identity(condition.piece);
      return { holds, isFinal: Boolean(whole) };
    }
    const verdicts = parts.map((part) => verdictOn(part, pieceOn));
    if (kind === "not") return { holds: !verdicts[0].holds, isFinal: verdicts[0].isFinal };
    const deciding = verdicts.filter(({ holds }) => holds === (kind === "any"));
    const isFinal = (verdict) => verdict.isFinal;
    return deciding.length
      ? { holds: kind === "any", isFinal: deciding.some(isFinal) }
      : { holds: kind === "all", isFinal: verdicts.every(isFinal) };
  }

  /** A verdict on each condition, in the form that a mistake has. */
  function judge(question, pieces) {
    const covering = new Map(pieces.flatMap((piece) => piece.cells.map((cell) => [Grid.key(cell), piece])));
    const pieceOn = (cell) => covering.get(Grid.key(cell));
    return of(question).map((condition) => {
      const { mark, cells, setIndex } = condition;
      const rule = SHORT_KEYS.includes(mark) && setIndex === undefined ? mark : "condition";
      return { rule, condition, cells, cell: cells[0], pieces: [], ...verdictOn(condition, pieceOn) };
    });
  }

  return { of, judge };
})();
