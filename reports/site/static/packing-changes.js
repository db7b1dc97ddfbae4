/* global Page, Grid, Session, PackingStock, PackingScore, PackingQuestion, PackingPosition */
/* exported PackingChanges */
"use strict";

/**
 * The changes that a setter makes. Each gives the keys of the question that it replaces, where undefined takes
 * a key out, and `applied` makes the rest of the state agree with them.
 */
const PackingChanges = (() => {
  const UNIQUE = "unique"; // a count that stops at two
  const NO_TWIN_RULES = {
    same_orientation: undefined,
    r_at_most: undefined,
    r_at_least: undefined,
    distances: undefined,
  };

  const marksOf = (question, key) => (Array.isArray(question[key]) ? Grid.cellsOf(question[key]) : []);
  const pictureOf = (question, cells) => Grid.rowsOf(PackingQuestion.frameOf(question), [["X", cells]]);
  const listOf = (length, entryAt) => Array.from({ length }, (_, index) => entryAt(index));

  function only(mapping = {}, isKept) {
    const kept = Object.entries(mapping).filter(([key, value]) => isKept(key, value));
    return kept.length ? Object.fromEntries(kept) : undefined;
  }

  const objectiveOf = ({ objective, stop_after: stopAfter }) =>
    objective === "count" && stopAfter === 2 ? UNIQUE : objective;

  function asking(question, chosen) {
    const objective = chosen === UNIQUE ? "count" : chosen;
    const needsScore = PackingStock.measureOf({ objective }) === "score" && !question.score;
    return {
      objective,
      stop_after: chosen === UNIQUE ? 2 : undefined,
      ...(needsScore && { score: { covered: 1 } }),
    };
  }

  /** A player is offered only the questions that keep the rules as they are. */
  function objectives({ question, isSetting }) {
    const isOffered = (chosen) => {
      const asked = { ...question, objective: chosen === UNIQUE ? "count" : chosen };
      if (PackingStock.measureOf(asked) === "r" && !PackingStock.hasTwins(asked)) return false;
      const hasScore = PackingStock.measureOf(asked) !== "score" || question.score;
      return (
        isSetting ||
        (hasScore && PackingStock.leavesPiecesOut(asked) === PackingStock.leavesPiecesOut(question))
      );
    };
    return [...Object.keys(PackingStock.OBJECTIVES), UNIQUE].filter(isOffered);
  }

  /** Holes stay where they are, and new cells are part of the board. */
  const resized = ({ board }, width, height) => ({
    board: listOf(height, (y) => (board[y] ?? "").padEnd(width, "X").slice(0, width)),
  });

  const isMarked = (question, key, cell) => marksOf(question, key).some((own) => Grid.same(own, cell));

  /** Puts a cell into `board`, `cover` or `keep_empty`, or takes it out. A cell has one of the last two. */
  function marking(question, key, cell, isIn) {
    const changed = (own, added) => ({
      [own]: pictureOf(question, [...Grid.without(marksOf(question, own), [cell]), ...added]),
    });
    const rival = { cover: "keep_empty", keep_empty: "cover" }[key];
    const keys = { ...changed(key, isIn ? [cell] : []), ...(rival && changed(rival, [])) };
    return question.cover === "all" ? { ...keys, cover: "all" } : keys;
  }

  function counting(question, line, index, count) {
    const key = `${line}_counts`;
    return { [key]: Object.assign([...(question[key] ?? [])], { [index]: count }) };
  }

  /** Points make the question one of the highest score, unless it already is about a score. */
  function scoring(question, score) {
    return { score, ...(PackingStock.measureOf(question) !== "score" && asking({ score }, "max-score")) };
  }

  function pointing(question, [x, y], number) {
    const points = question.board.map((_, row) => [...(question.points?.[row] ?? [])]);
    points[y][x] = number;
    return { points, ...(number && scoring(question, { points: 1, ...question.score })) };
  }

  function giving(question, piece) {
    const others = PackingPosition.withoutPiece(PackingStock.givenPieces(question), piece.cells[0]);
    return {
      given: PackingStock.placementsOf(PackingStock.isGiven(question, piece) ? others : [...others, piece]),
    };
  }

  function withoutClues({ cover }) {
    const keys = ["keep_empty", "row_counts", "column_counts", "require", "given"].map((key) => [
      key,
      undefined,
    ]);
    return { ...Object.fromEntries(keys), cover: cover === "all" ? cover : undefined };
  }

  /** For each set, a list of its {name, rows, least, most}. */
  function stockOf({ sets, pieces, copies }) {
    const kindsIn = (shapes, amounts) =>
      Object.entries(shapes).map(([name, rows]) => {
        const [least, most] = PackingStock.rangeOf(PackingStock.entryOf(amounts, name));
        return { name, rows, least, most };
      });
    return Array.isArray(sets)
      ? sets.map((shapes, setIndex) => kindsIn(shapes, copies?.[setIndex]))
      : Array(sets).fill(kindsIn(pieces, copies));
  }

  function amountOf({ least, most }) {
    if (most === Infinity) return least ? [least, "any"] : "any";
    return least === most ? most : [least, most];
  }

  function stocking(stock) {
    const byName = (valueOf) =>
      stock.map((kinds) => Object.fromEntries(kinds.map((kind) => [kind.name, valueOf(kind)])));
    const shapes = byName(({ rows }) => rows);
    const copies = byName(amountOf).map((amounts) => only(amounts, (_, amount) => amount !== 1));
    if (stock.every((kinds) => JSON.stringify(kinds) === JSON.stringify(stock[0]))) {
      return { sets: stock.length, pieces: shapes[0], copies: copies[0] };
    }
    return {
      sets: shapes,
      pieces: undefined,
      copies: copies.some(Boolean) ? copies.map((own) => own ?? {}) : undefined,
    };
  }

  /** The marks, counts and points, cut or padded to the board. */
  function fittedToBoard(question) {
    const { width, height } = PackingQuestion.frameOf(question);
    const isOnBoard = (cell) => PackingPosition.isOnBoard(question, cell);
    const marks = (key) => {
      const cells = marksOf(question, key).filter(isOnBoard);
      return cells.length ? pictureOf(question, cells) : undefined;
    };
    const counts = (key, length) => {
      const listed = listOf(length, (index) => question[key]?.[index] ?? null);
      return listed.some((count) => count !== null) ? listed : undefined;
    };
    const points = listOf(height, (y) =>
      listOf(width, (x) => (isOnBoard([x, y]) && question.points?.[y]?.[x]) || 0),
    );
    return {
      cover: question.cover === "all" ? "all" : marks("cover"),
      keep_empty: marks("keep_empty"),
      row_counts: counts("row_counts", height),
      column_counts: counts("column_counts", width),
      points: points.flat().some(Boolean) ? points : undefined,
    };
  }

  /** Without what is said of pieces that are gone, or of twins where there are none. */
  function fittedToStock(question) {
    const isPiece = (name) => PackingStock.setsOf(question).some((kinds) => kinds.has(name));
    const hasTwins = PackingStock.hasTwins(question);
    const piecePoints = only(question.piece_points, isPiece);
    const isTerm = (term) =>
      (hasTwins || !PackingScore.TWIN_TERMS.includes(term)) && (term !== "piece_points" || piecePoints);
    const score = only(question.score, isTerm);
    const isAskable = { r: hasTwins, score: Boolean(score) }[PackingStock.measureOf(question)] ?? true;
    return {
      objective: isAskable ? question.objective : "any",
      merge_reflections: question.turns === "rotate" ? question.merge_reflections : undefined,
      distances: only(question.distances, isPiece),
      ...(!hasTwins && NO_TWIN_RULES),
      ...(!hasTwins && question.symmetry === "central" && { symmetry: undefined }),
      piece_points: piecePoints,
      score,
    };
  }

  /** Those that still are pieces of the question, and lie on its board. */
  function surviving(question, pieces) {
    const belonging = pieces.filter((piece) => PackingPosition.belongs(question, piece));
    return belonging.filter((piece) => !piece.letter || PackingStock.named(question, [piece])[0].letter);
  }

  /** The state with those keys. A setter always has the given pieces on the board. It may refuse. */
  function applied(state, keys) {
    const changed = { ...state.question, ...keys };
    const givenBefore =
      "given" in keys ? PackingStock.givenPieces(changed) : PackingStock.givenPieces(state.question);
    const given = surviving(changed, givenBefore);
    const question = PackingQuestion.read({
      ...{ ...changed, ...fittedToBoard(changed), ...fittedToStock(changed) },
      given: given.length ? PackingStock.placementsOf(given) : undefined,
    });
    const givenCells = given.flatMap((piece) => piece.cells);
    const isClear = ({ cells }) => Grid.without(cells, givenCells).length === cells.length;
    const pieces = state.isSetting
      ? [...given, ...surviving(question, state.pieces).filter(isClear)]
      : state.pieces;
    return { ...state, start: Object.keys(keys).length ? Session.OWN_RULES : state.start, question, pieces };
  }

  /** Commits a change, and says why it cannot be made, or what it took away. Returns whether anything changed. */
  function commit(session, keys, { state = session.state, ...options } = {}) {
    let changed;
    try {
      changed = applied(state, keys);
    } catch (error) {
      if (!(error instanceof Page.Refusal)) throw error;
      session.show({ ...session.state, question: { ...session.state.question } }, false);
      Session.say("warning refused", `${Page.t("setting.not_changed")} ${error.message}`);
      return false;
    }
    const isChange = session.commit(changed, options);
    const count = state.pieces.length - changed.pieces.length;
    if (isChange && count > 0) Session.say("warning lost", Page.t("editor.pieces_lost", { count }));
    return isChange;
  }

  return {
    ...{ UNIQUE, objectiveOf, objectives, isMarked, stockOf },
    ...{ asking, resized, marking, counting, scoring, pointing, giving, withoutClues, stocking },
    ...{ applied, commit },
  };
})();
