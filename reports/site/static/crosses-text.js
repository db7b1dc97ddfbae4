/* global Page, Grid, CrossesRules */
/* exported CrossesText */
"use strict";

/**
 * The game's state, {start, seed, moves, shown}, as a link and as an instance. `moves` are the reader's own.
 * `shown` is null, or the moves of somebody else's play that is on the board for the moment.
 */
const CrossesText = (() => {
  const { starts, limits } = Page.data("catalogue");
  const TETRAD = Grid.cellsOf(["XX", "XX"]);

  function isWithinLimits({ seed, moves }) {
    if (Math.max(seed.length, moves.length) > limits.crosses) return false;
    if ([...seed, ...moves].flat().some((coordinate) => Math.abs(coordinate) > limits.reach)) return false;
    const { width, height } = Grid.box(seed);
    return Math.max(width, height) <= limits.side;
  }

  /** Cells are written `x.y` and joined by `_`. */
  function readCells(text) {
    const written = text.split("_").filter(Boolean);
    if (!written.every((cell) => /^-?\d{1,4}\.-?\d{1,4}$/.test(cell))) return null;
    return written.map((cell) => cell.split(".").map(Number));
  }

  const written = (cells) => cells.map((cell) => cell.join(".")).join("_");

  function fromLink(fields) {
    const start = starts.find(({ name }) => name === fields.get("start"));
    if (!start && fields.has("start") && !fields.has("seed")) return null;
    const seed = fields.has("seed") ? readCells(fields.get("seed")) : (start?.seed ?? TETRAD);
    const showsAnswer = start && !["seed", "moves", "unsolved"].some((name) => fields.has(name));
    const moves = readCells(fields.get("moves") ?? "");
    const shown = showsAnswer ? start.moves : readCells(fields.get("shown") ?? "");
    if (!seed || Grid.keys(seed).size < seed.length) return null;
    const isSound = (play) =>
      play && isWithinLimits({ seed, moves: play }) && CrossesRules.isLegalPlay(seed, play);
    if (!isSound(moves) || !isSound(shown)) return null;
    return { start: start?.name ?? "", seed, moves, shown: shown.length ? shown : null };
  }

  /** The seed is always written out, so a link outlives the result that it began with. */
  function toLink({ start, seed, moves, shown }) {
    return {
      ...(start && { start }),
      seed: written(seed),
      moves: written(moves),
      ...(shown && { shown: written(shown) }),
    };
  }

  /** A record holds no instance, so its moves are tried on the seed that is on the page. */
  function fromResult({ instance, moves }, state) {
    if (instance ? instance.puzzle !== "crosses" : !moves) throw new Error(Page.t("game.other_puzzle"));
    const seed = instance
      ? Grid.cellsOf(instance.seed ?? instance.final, (mark) => mark === "X")
      : state.seed;
    return { seed: written(seed), shown: written(moves ?? []) };
  }

  function fromText() {
    throw new Error(Page.t("play.not_a_result"));
  }

  function objectives({ moves, shown }) {
    const offered = ["max-crosses", "min-crosses", "count", ...((shown ?? moves).length ? ["order"] : [])];
    return offered.map((objective) => [objective, Page.t(`objective.crosses.${objective}.name`)]);
  }

  function instance({ seed, moves, shown }, objective) {
    if (!seed.length) return null;
    const [key, added] = objective === "order" ? ["final", shown ?? moves] : ["seed", []];
    const rows = Grid.rowsOf(Grid.box([...seed, ...added]), [
      ["X", seed],
      ["O", added],
    ]);
    return { puzzle: "crosses", objective, [key]: rows };
  }

  return { isWithinLimits, fromLink, toLink, fromResult, fromText, objectives, instance };
})();
