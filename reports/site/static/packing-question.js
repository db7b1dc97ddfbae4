/* global Page, Grid, Forms, PackingStock, PackingSpace, PackingScore, PackingConditions, PackingPosition */
/* exported PackingQuestion */
"use strict";

/** The rules that the editor understands. It refuses a question with any other key or value. */
const PackingQuestion = (() => {
  const { oneOf, either, listOf, mapOf, recordOf, pictureOf, isAmount, isPair } = Forms;
  const { limits } = Page.data("catalogue");
  const DEEPEST_CONDITION = 32;
  const TIED_TO_CELLS = ["cover", "keep_empty", "row_counts", "column_counts", "points", "require"];

  const isFromOneTo = (most) => (value) => isAmount(value) && value >= 1 && value <= most;
  const isName = (name) => typeof name === "string" && /^[\p{L}\p{N}]{1,8}$/u.test(name);
  const isMarks = pictureOf(/^[.X]+$/);
  const isShape = (rows) => isMarks(rows) && isFromOneTo(limits.piece)(Grid.cellsOf(rows).length);
  const isSet = (shapes) => mapOf(isName, isShape)(shapes) && Object.keys(shapes).length <= limits.shapes;
  const isRange = (range) => isPair(range) && range[0] <= range[1];
  const isEndless = (range) => range?.length === 2 && isAmount(range[0]) && range[1] === "any";
  const isCopies = mapOf(isName, either(oneOf("any"), isAmount, isRange, isEndless));
  const isCounts = listOf(either(oneOf(null), isAmount));
  const isCells = listOf(isPair, limits.cells);
  const isSetNumber = isFromOneTo(limits.sets);
  const isPlacement = recordOf({ piece: isName, set: isSetNumber, cells: isCells });
  const countOf = (where) =>
    recordOf({ ...where, covered: either(isAmount, isRange) }, { set: isSetNumber, piece: isName });
  const isPlainCondition = either(
    ...[{ cells: isCells }, { row: isAmount }, { column: isAmount }].map(countOf),
    recordOf({ placed: isPlacement }),
  );

  function isCondition(value, depth = 0) {
    if (isPlainCondition(value)) return true;
    const isPart = (part) => depth < DEEPEST_CONDITION && isCondition(part, depth + 1);
    return either(
      ...[{ all: listOf(isPart) }, { any: listOf(isPart) }, { not: isPart }].map((form) => recordOf(form)),
    )(value);
  }

  /** Each key of a question, with the forms in which a result stores it. */
  const FORMS = {
    objective: oneOf(...Object.keys(PackingStock.OBJECTIVES)),
    board: (rows) => isMarks(rows) && fits(rows[0].length, rows.length) && rows.join("").includes("X"),
    pieces: isSet,
    sets: (sets) => isSetNumber(listOf(isSet)(sets) ? sets.length : sets),
    copies: either(isCopies, listOf(isCopies)),
    contact: oneOf("none", "corners", "any"),
    turns: oneOf("free", "rotate", "fixed"),
    merge_reflections: oneOf(true),
    symmetry: oneOf("central", ...PackingSpace.SYMMETRIES),
    same_orientation: oneOf(true),
    r_at_most: isAmount,
    r_at_least: isAmount,
    distances: mapOf(isName, isRange),
    cover: either(oneOf("all"), isMarks),
    keep_empty: isMarks,
    empty: oneOf("connected"),
    covered: oneOf("connected"),
    blocks: either(oneOf("rest"), isSet),
    row_counts: isCounts,
    column_counts: isCounts,
    require: listOf(isCondition),
    score: mapOf(oneOf(...PackingScore.TERMS), Number.isInteger),
    points: listOf(listOf(Number.isInteger)),
    piece_points: mapOf(isName, Number.isInteger),
    given: either(pictureOf(/^[A-Za-z.]+$/), listOf(isPlacement, limits.cells)),
  };

  const fits = (width, height) => Math.max(width, height) <= limits.side && width * height <= limits.cells;
  const frameOf = ({ board }) => Grid.box(Grid.cellsOf(board, () => true));
  const sizeOf = ({ board }) => `${board[0].length}x${board.length}`;

  /** The picture of a board such as `12x8`. */
  function rectangle(size) {
    const [, width, height] = (/^([1-9]\d{0,2})x([1-9]\d{0,2})$/.exec(size) ?? []).map(Number);
    return fits(width, height)
      ? Array(height).fill("X".repeat(width))
      : Page.refuse("play.unknown_value", { key: "board" });
  }

  function suits(question, { kind, parts, piece, cells, line, index, letter, setIndex }) {
    if (parts) return parts.every((part) => suits(question, part));
    if (kind === "placed") return PackingPosition.belongs(question, piece);
    const sets = PackingStock.setsOf(question).filter((_, own) => own === (setIndex ?? own));
    const isThere = line
      ? index < (line === "row" ? question.board : question.board[0]).length
      : cells.every((cell) => PackingPosition.isOnBoard(question, cell));
    return isThere && sets.some((kinds) => letter === undefined || kinds.has(letter));
  }

  /** For some keys, whether the value agrees with the rest of the question. */
  function agreements(question) {
    const { board, sets, copies, score, points } = question;
    const isOnBoard = (rows) =>
      Grid.cellsOf(rows ?? []).every((cell) => PackingPosition.isOnBoard(question, cell));
    const spans = (list, along) => !list || list.length === along.length;
    const box = Grid.box(Grid.cellsOf(board));
    return {
      copies: () => !copies || (Array.isArray(sets) ? copies.length === sets.length : !Array.isArray(copies)),
      symmetry: () => box.width === box.height || !["diagonal", "quarter-turn"].includes(question.symmetry),
      cover: () => question.cover === "all" || isOnBoard(question.cover),
      keep_empty: () => isOnBoard(question.keep_empty),
      row_counts: () => spans(question.row_counts, board),
      column_counts: () => spans(question.column_counts, board[0]),
      score: () => score || PackingStock.measureOf(question) !== "score",
      points: () => spans(points, board) && (points ?? []).every((row) => spans(row, board[0])),
      given: () => PackingPosition.areSound(question, PackingStock.givenPieces(question)),
      require: () => PackingConditions.of(question).every((condition) => suits(question, condition)),
    };
  }

  /** The question in an instance's keys, which must be in the forms that a result has. */
  function read({ lattice = "square", ...keys }) {
    if (lattice !== "square") Page.refuse("editor.other_lattice");
    const question = Forms.read(FORMS, Array.isArray(keys.sets) ? { ...keys, pieces: undefined } : keys);
    for (const [key, agrees] of Object.entries(agreements(question))) {
      if (!agrees()) Page.refuse("editor.disagrees", { key });
    }
    return question;
  }

  /** Another board for the same pieces. What was given or said of the old board does not come along. */
  function onPlainBoard(question, size) {
    if (TIED_TO_CELLS.some((key) => typeof question[key] === "object")) Page.refuse("play.does_not_fit");
    return read({ ...question, board: rectangle(size), given: undefined, title: undefined, text: undefined });
  }

  return { KEYS: Object.keys(FORMS), isName, fits, frameOf, sizeOf, rectangle, read, onPlainBoard };
})();
