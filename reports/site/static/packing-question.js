/* global Page, Grid, PackingStock */
/* exported PackingQuestion */
"use strict";

/** The keys that make a question, and the changes that the editor can make to one. */
const PackingQuestion = (() => {
  const { limits, objectives: criteria } = Page.data("catalogue");
  const OBJECTIVES = Object.keys(criteria);
  const TERMS = ["pieces", "covered", "points", "r", "distance", "touching", "shared_edges"];
  const TIED_TO_CELLS = ["cover", "keep_empty", "row_counts", "column_counts", "points"];

  const oneOf =
    (...choices) =>
    (value) =>
      choices.includes(value);
  const either =
    (...tests) =>
    (value) =>
      tests.some((test) => test(value));
  const listOf =
    (test, most = limits.side) =>
    (value) =>
      Array.isArray(value) && value.length <= most && value.every(test);
  const isAmount = (value) => Number.isInteger(value) && value >= 0;
  const isFromOneTo = (most, value) => isAmount(value) && value >= 1 && value <= most;
  const isName = (name) => typeof name === "string" && /^[\p{L}\p{N}]{1,8}$/u.test(name);
  const isRow = (row) => typeof row === "string" && /^[A-Za-z.]+$/.test(row) && row.length <= limits.side;
  const isPicture = (rows) =>
    listOf(isRow)(rows) && rows.length > 0 && rows.every((row) => row.length === rows[0].length);
  const mapOf =
    (test, isKey = isName) =>
    (value) =>
      value?.constructor === Object &&
      Object.entries(value).every(([key, entry]) => isKey(key) && test(entry));
  const isShape = (rows) => isPicture(rows) && isFromOneTo(limits.piece, Grid.cellsOf(rows).length);
  const isSet = (shapes) => mapOf(isShape)(shapes) && isFromOneTo(limits.shapes, Object.keys(shapes).length);
  const isRange = (range) => listOf(isAmount)(range) && range.length === 2;
  const isCopies = mapOf(either(oneOf("any"), isAmount, isRange));
  const isCounts = listOf(either(oneOf(null), isAmount));
  const isPlacement = (entry) => isName(entry?.piece) && isAmount(entry.set) && listOf(isRange)(entry.cells);

  /** Each key of a question, with the forms in which a result stores it. */
  const FORMS = {
    objective: oneOf(...OBJECTIVES),
    board: (rows) => isPicture(rows) && fits(rows[0].length, rows.length) && /^[.X]+$/.test(rows.join("")),
    pieces: isSet,
    sets: (sets) => isFromOneTo(limits.sets, listOf(isSet)(sets) ? sets.length : sets),
    copies: either(isCopies, listOf(isCopies)),
    contact: oneOf("none", "corners", "any"),
    turns: oneOf("free", "rotate", "fixed"),
    merge_reflections: oneOf(true),
    symmetry: oneOf("central"),
    same_orientation: oneOf(true),
    r_at_most: isAmount,
    r_at_least: isAmount,
    distances: mapOf(isRange),
    cover: either(oneOf("all"), isPicture),
    keep_empty: isPicture,
    empty: oneOf("connected"),
    row_counts: isCounts,
    column_counts: isCounts,
    score: mapOf(Number.isInteger, oneOf(...TERMS)),
    points: listOf(listOf(Number.isInteger)),
    given: either(isPicture, listOf(isPlacement, limits.cells)),
  };

  const fits = (width, height) => Math.max(width, height) <= limits.side && width * height <= limits.cells;
  const sizeOf = ({ board }) => `${board[0].length}x${board.length}`;
  const isResizable = (question) => TIED_TO_CELLS.every((key) => typeof question[key] !== "object");

  /** The question in an instance, without the settings and the title. */
  function keysIn(instance) {
    const isKept = (key) =>
      instance[key] !== undefined && !(key === "pieces" && Array.isArray(instance.sets));
    return Object.fromEntries(
      Object.keys(FORMS)
        .filter(isKept)
        .map((key) => [key, instance[key]]),
    );
  }

  /** The question with some keys replaced by those of a link; null if they are not what they should be. */
  function withRules(question, json) {
    try {
      const rules = JSON.parse(json);
      const isSound = Object.entries(rules).every(
        ([key, rule]) => Object.hasOwn(FORMS, key) && FORMS[key](rule),
      );
      return isSound ? keysIn({ ...question, ...rules }) : null;
    } catch {
      return null;
    }
  }

  /** The question on a plain board of that size, where no piece is given; null if there is no such board. */
  function resized(question, size) {
    const [, width, height] = (/^([1-9]\d{0,2})x([1-9]\d{0,2})$/.exec(size) ?? []).map(Number);
    if (!fits(width, height) || !isResizable(question)) return null;
    return keysIn({ ...question, board: Array(height).fill("X".repeat(width)), given: undefined });
  }

  /** Null lifts the limit. */
  const limited = (question, limit) => keysIn({ ...question, r_at_most: limit ?? undefined });

  /** The objectives that keep the rules as they are, with the question's own first. */
  function objectives(question) {
    const fits = (name) => {
      const { measure, leaves_pieces_out: leavesPiecesOut } = criteria[name];
      if (leavesPiecesOut !== PackingStock.leavesPiecesOut(question)) return false;
      if (measure === "r") return PackingStock.hasTwins(question);
      return measure !== "score" || Boolean(question.score);
    };
    return [...new Set([question.objective, ...OBJECTIVES.filter(fits)])];
  }

  return { KEYS: Object.keys(FORMS), sizeOf, isResizable, keysIn, withRules, resized, limited, objectives };
})();
