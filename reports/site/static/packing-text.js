/* global Page, Grid, Forms, PackingStock, PackingQuestion, PackingRules, PackingLink, PackingLayout */
/* global Session, PackingPosition */
/* exported PackingText */
"use strict";

/** The editor's state as an instance or an answer, and from an instance, a result or a pasted layout. */
const PackingText = (() => {
  const { standard, families } = Page.data("catalogue");
  const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
  const familyOf = (shapes) => Object.keys(families).find((family) => isSame(families[family], shapes));

  /** The one-sided family's name sets `turns` too, so its pieces are written out. */
  const isPlainFamily = (name) => Object.hasOwn(families, name ?? "") && !name.startsWith("one-sided");

  /** A picture where letters can say it, and otherwise a list. */
  function layoutOf(question, pieces) {
    const sets = PackingStock.setsOf(question);
    const hasMark = ({ letter, setIndex }) =>
      setIndex < 2 && /^[A-Z]$/.test(letter) && sets[setIndex].get(letter).most === 1;
    if (!pieces.every(hasMark)) return PackingStock.placementsOf(pieces);
    const marked = pieces.map((piece) => [PackingStock.markOf(piece), piece.cells]);
    return Grid.rowsOf(PackingQuestion.frameOf(question), marked);
  }

  function answerText({ question, pieces }) {
    const layout = layoutOf(
      question,
      PackingStock.named(question, pieces).filter(({ letter }) => letter),
    );
    return typeof layout[0] === "string" ? layout.join("\n") : JSON.stringify({ placements: layout });
  }

  /** The pieces that an instance gives: a setter's given ones, or all that a player has placed. */
  const fixedPieces = ({ question, pieces, isSetting }) =>
    isSetting ? PackingStock.givenPieces(question) : pieces.filter((piece) => !piece.isFound);

  /** A score is kept on the page while another question is asked, but an instance may not have it then. */
  function scoreKeys(question) {
    const score = PackingStock.measureOf(question) === "score" ? question.score : undefined;
    const { width, height } = PackingQuestion.frameOf(question);
    const points = question.points ?? Array(height).fill(Array(width).fill(0));
    const ifCounted = (term, value) => (score && term in score ? value : undefined);
    return {
      score,
      points: ifCounted("points", points),
      piece_points: ifCounted("piece_points", question.piece_points),
    };
  }

  /** Clues that contradict each other make an impossible puzzle, but pieces that are wrong make none. */
  function instance(state) {
    const { question } = state;
    const { pieces, mistakes, unfinished } = PackingRules.judge(question, fixedPieces(state));
    const hasEmptySet = PackingStock.setsOf(question).some((kinds) => !kinds.size);
    if (mistakes.some(({ condition }) => !condition) || unfinished.length || hasEmptySet) return null;
    const keys = {
      puzzle: "packing",
      ...question,
      ...(!question.board.join("").includes(".") && { board: PackingQuestion.sizeOf(question) }),
      ...(isPlainFamily(familyOf(question.pieces)) && { pieces: familyOf(question.pieces) }),
      ...scoreKeys(question),
      given: pieces.length ? layoutOf(question, pieces) : undefined,
    };
    const isDefault = (key) => ["sets", "contact", "turns"].includes(key) && keys[key] === standard[key];
    return Object.fromEntries(
      Object.entries(keys).filter(([key, value]) => value !== undefined && !isDefault(key)),
    );
  }

  /** An instance's keys with the defaults and the short forms that the page itself uses written out. */
  function spelledOut({ board, pieces = "pentominoes", copies, ...keys }) {
    const rowsOf = ([name, picture]) => [name, typeof picture === "string" ? picture.split("/") : picture];
    const shapes = Forms.isMapping(pieces)
      ? Object.fromEntries(Object.entries(pieces).map(rowsOf))
      : isPlainFamily(pieces)
        ? families[pieces]
        : pieces;
    const isForEach = copies !== undefined && typeof [copies].flat()[0] !== "object";
    return {
      ...{ ...standard, objective: "any", ...keys },
      board: Array.isArray(board) ? board : PackingQuestion.rectangle(board),
      pieces: shapes,
      copies: isForEach ? Object.fromEntries(Object.keys(shapes).map((name) => [name, copies])) : copies,
    };
  }

  function stateWith(state, question, pieces) {
    if (!PackingPosition.areSound(question, pieces)) Page.refuse("play.does_not_fit");
    return { ...state, question, pieces };
  }

  function fromStored(keys, { placements, layout }, state) {
    if (!(keys ?? placements ?? layout)) Page.refuse("play.not_packing");
    const question = keys ? PackingQuestion.read(spelledOut(keys)) : state.question;
    return stateWith(state, question, PackingLink.answered(question, placements ?? layout ?? question.given));
  }

  const isListed = ({ start }) => Boolean(start) && start !== Session.OWN_RULES;

  /** An answer to somebody's puzzle must fit its board, or it would be judged as an answer to another. */
  function isAnyBoard({ board, pieces, given, title, text }) {
    return isSame(pieces, standard.pieces) && !board.join("").includes(".") && !(given ?? title ?? text);
  }

  function fromText(text, state) {
    const rows = PackingLayout.gridIn(text);
    if (!rows.length) Page.refuse("editor.no_layout");
    const size = PackingQuestion.sizeOf({ board: rows });
    const own = PackingQuestion.sizeOf(state.question);
    if (size !== own && (isListed(state) || !isAnyBoard(state.question)))
      Page.refuse("editor.other_size", { typed: size.replace("x", "×"), board: own.replace("x", "×") });
    const question = size === own ? state.question : PackingQuestion.onPlainBoard(state.question, size);
    return stateWith(state, question, PackingLayout.piecesIn(question, rows));
  }

  return { kind: "packing", familyOf, fixedPieces, instance, answerText, fromStored, fromText };
})();
