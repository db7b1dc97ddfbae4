/* global Page, Grid, Forms, CrossesRules */
/* exported CrossesText */
"use strict";

/**
 * The game's state, {start, question, seed, target, moves, shown}, as a link and as an instance. The question
 * has the instance's keys but for its picture. `target` has the crosses that `order` asks to add. `moves` are
 * the reader's own, and `shown` is null, or the moves of somebody else's play that is on the board for now.
 */
const CrossesText = (() => {
  const { oneOf, pictureOf } = Forms;
  const { limits } = Page.data("catalogue");
  const OBJECTIVES = ["max-crosses", "min-crosses", "count", "order"];
  /** The rules that the game understands. It refuses a question with any other key or value. */
  const FORMS = {
    objective: oneOf(...OBJECTIVES),
    symmetry: oneOf("none", "mirror", "central", "quarter"),
    seed: pictureOf(/^[.X]+$/),
    final: pictureOf(/^[.XO]+$/),
  };
  const USUAL = { objective: OBJECTIVES[0], symmetry: "none" };
  const TETRAD = { ...USUAL, seed: ["XX", "XX"] };

  function isWithinLimits({ seed, moves }) {
    if (Math.max(seed.length, moves.length) > limits.crosses) return false;
    if ([...seed, ...moves].flat().some((coordinate) => Math.abs(coordinate) > limits.reach)) return false;
    const { width, height } = Grid.box(seed);
    return Math.max(width, height) <= limits.side;
  }

  /** Cells are written `x.y` and joined by `_`. */
  function cellsIn(fields, name, otherwise = []) {
    if (!fields.has(name)) return otherwise;
    const written = fields.get(name).split("_").filter(Boolean);
    if (!written.every((cell) => /^-?\d{1,4}\.-?\d{1,4}$/.test(cell))) Page.refuse("play.damaged");
    return written.map((cell) => cell.split(".").map(Number));
  }

  const written = (cells) => cells.map((cell) => cell.join(".")).join("_");

  function partsOf(keys) {
    const { seed = [], final = seed, ...question } = Forms.read(FORMS, { ...USUAL, ...keys });
    const marked = (wanted) => Grid.cellsOf(final, (mark) => mark === wanted);
    return { question, seed: marked("X"), target: marked("O") };
  }

  function fromLink(fields, start) {
    const original = partsOf({ ...(start?.question ?? TETRAD), ...Forms.rulesIn(fields) });
    const seed = cellsIn(fields, "seed", original.seed);
    const target = original.question.objective === "order" ? cellsIn(fields, "target", original.target) : [];
    const showsAnswer = !["seed", "moves", "unsolved"].some((name) => fields.has(name));
    const moves = cellsIn(fields, "moves");
    const shown = cellsIn(fields, "shown", (showsAnswer && start?.answer) || []);
    const isSound = (play) => isWithinLimits({ seed, moves: play }) && CrossesRules.isLegalPlay(seed, play);
    const areDistinct = Grid.keys([...seed, ...target]).size === seed.length + target.length;
    if (!areDistinct || !isWithinLimits({ seed, moves: target }) || !isSound(moves) || !isSound(shown)) {
      Page.refuse("play.does_not_fit");
    }
    return {
      start: start?.name ?? "",
      question: original.question,
      seed,
      target,
      moves,
      shown: shown.length ? shown : null,
    };
  }

  function toLink({ question, seed, target, moves, shown }) {
    return {
      ...Forms.rulesField(question, USUAL),
      seed: written(seed),
      ...(target.length && { target: written(target) }),
      moves: written(moves),
      ...(shown && { shown: written(shown) }),
    };
  }

  function fromStored(keys, { moves }, state) {
    if (!(keys ?? moves)) Page.refuse("play.not_crosses");
    return { ...state, ...(keys && { ...partsOf(keys), moves: [] }), shown: moves };
  }

  const fromText = () => Page.refuse("play.not_a_result");
  const answerText = ({ moves, shown }) => JSON.stringify({ moves: shown ?? moves });

  function objectives({ question, moves, shown }) {
    const isOffered = (objective) =>
      objective !== "order" || question.objective === "order" || (shown ?? moves).length;
    const nameOf = (objective) => Page.t(`objective.crosses.${objective}.name`);
    return OBJECTIVES.filter(isOffered).map((objective) => [
      objective,
      nameOf(objective),
      objective === question.objective,
    ]);
  }

  /** `order` asks for the position on the board, which then needs no symmetry. */
  function asking(state, objective) {
    const isOrder = objective === "order";
    const question = {
      ...state.question,
      objective,
      stop_after: undefined,
      ...(isOrder && { symmetry: "none" }),
    };
    return { ...state, question, target: isOrder ? (state.shown ?? state.moves) : [] };
  }

  function instance({ question, seed, target }) {
    if (!seed.length) return null;
    const rows = Grid.rowsOf(Grid.box([...seed, ...target]), [
      ["X", seed],
      ["O", target],
    ]);
    const { objective, symmetry, ...others } = question;
    const keys = {
      puzzle: "crosses",
      objective,
      [objective === "order" ? "final" : "seed"]: rows,
      ...(symmetry !== "none" && { symmetry }),
      ...others,
    };
    return Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== undefined));
  }

  return {
    ...{ kind: "crosses", USUAL, isWithinLimits, objectives, asking },
    ...{ fromLink, toLink, fromStored, fromText, instance, answerText },
  };
})();
