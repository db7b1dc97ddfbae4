/* global Page, Grid, PackingStock, PackingQuestion, PackingRules, PackingLink, PackingLayout */
/* exported PackingText */
"use strict";

/** The editor's state as an instance, and from a result or a pasted layout. */
const PackingText = (() => {
  const { t } = Page;
  const { standard } = Page.data("catalogue");

  function objectives({ question }) {
    const offered = PackingQuestion.objectives(question);
    const named = offered.map((objective) => [objective, t(`objective.packing.${objective}.name`)]);
    return offered.includes("count") ? [...named, ["unique", t("editor.unique")]] : named;
  }

  /** A picture where letters can say it, and otherwise a list. */
  function givenOf(question, pieces) {
    const sets = PackingStock.setsOf(question);
    const hasMark = ({ letter, colour }) =>
      colour < 2 && /^[A-Z]$/.test(letter) && sets[colour].get(letter).most === 1;
    if (!pieces.every(hasMark)) return PackingStock.placementsOf(pieces);
    const frame = { left: 0, top: 0, width: question.board[0].length, height: question.board.length };
    return Grid.rowsOf(
      frame,
      pieces.map((piece) => [PackingStock.markOf(piece), piece.cells]),
    );
  }

  /** The reader's own pieces are given, and those that a search placed are left out. */
  function instance({ question, pieces: all }, objective) {
    const { pieces, mistakes, unfinished } = PackingRules.judge(
      question,
      all.filter((piece) => !piece.isFound),
    );
    if (mistakes.length || unfinished.length) return null;
    const isUsual = (key) => JSON.stringify(question[key]) === JSON.stringify(standard[key]);
    const asked = objective === "unique" ? { objective: "count", stop_after: 2 } : { objective };
    const keys = {
      puzzle: "packing",
      ...question,
      ...asked,
      ...(!question.board.join("").includes(".") && { board: PackingQuestion.sizeOf(question) }),
      ...(isUsual("pieces") && { pieces: "pentominoes" }),
      ...(PackingStock.measureOf(asked) !== "score" && { score: undefined, points: undefined }),
      given: pieces.length ? givenOf(question, pieces) : undefined,
    };
    const isSpeltOut = (key) =>
      keys[key] !== undefined && !(["sets", "contact", "turns"].includes(key) && isUsual(key));
    return Object.fromEntries(Object.entries(keys).filter(([key]) => isSpeltOut(key)));
  }

  function fieldsOf(state) {
    if (!PackingLink.areSound(state.question, state.pieces)) throw new Error(t("play.does_not_fit"));
    return PackingLink.toLink(state);
  }

  /** A result brings its own rules. A record holds only an answer, which is put on the board as it is. */
  function fromResult({ instance, placements, layout }, state) {
    if (instance ? instance.puzzle !== "packing" : !(placements ?? layout))
      throw new Error(t("editor.other_puzzle"));
    const question = instance
      ? PackingQuestion.withRules(standard, JSON.stringify(PackingQuestion.keysIn(instance)))
      : state.question;
    if (!question) throw new Error(t("play.not_a_result"));
    const pieces = PackingLink.answered(question, placements ?? layout ?? question.given);
    return fieldsOf({ start: instance ? "" : state.start, question, pieces });
  }

  /** A layout of another size brings a board of that size. */
  function fromText(text, state) {
    const rows = PackingLayout.gridIn(text);
    if (!rows.length) throw new Error(t("editor.no_layout"));
    const size = PackingQuestion.sizeOf({ board: rows });
    const isSameSize = size === PackingQuestion.sizeOf(state.question);
    const question = isSameSize ? state.question : PackingQuestion.resized(state.question, size);
    if (!question) throw new Error(t("play.does_not_fit"));
    return fieldsOf({ ...state, question, pieces: PackingLayout.piecesIn(question, rows) });
  }

  return { objectives, instance, fromResult, fromText };
})();
