/* global Page, Grid, Session, CrossesRules */
/* exported CrossesText */
"use strict";

/** The game's state, {start, seed, moves}, as a link and as an instance. */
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

  function fromLink(fields) {
    const start = starts.find(({ name }) => name === fields.get("start"));
    if (!start && fields.has("start") && !fields.has("seed")) return null;
    const seed = fields.has("seed") ? readCells(fields.get("seed")) : (start?.seed ?? TETRAD);
    const showsAnswer = start && !["seed", "moves", "unsolved"].some((name) => fields.has(name));
    const moves = showsAnswer ? start.moves : readCells(fields.get("moves") ?? "");
    if (!seed || !moves || !isWithinLimits({ seed, moves }) || Grid.keys(seed).size < seed.length)
      return null;
    return CrossesRules.isLegalPlay(seed, moves) ? { start: start?.name ?? "", seed, moves } : null;
  }

  /** The seed is always written out, so a link outlives the result that it began with. */
  function toLink({ start, seed, moves }) {
    const written = (cells) => cells.map((cell) => cell.join(".")).join("_");
    return { ...(start && { start }), seed: written(seed), moves: written(moves) };
  }

  function objectives({ moves }) {
    const offered = ["max-crosses", "min-crosses", "count", ...(moves.length ? ["order"] : [])];
    return offered.map((objective) => [objective, Page.t(`objective.crosses.${objective}.name`)]);
  }

  function instance({ seed, moves }, objective) {
    if (!seed.length) return null;
    const [key, added] = objective === "order" ? ["final", moves] : ["seed", []];
    const rows = Grid.rowsOf(Grid.box([...seed, ...added]), [
      ["X", seed],
      ["O", added],
    ]);
    return ["puzzle: crosses", `objective: ${objective}`, ...Session.picture(key, rows)];
  }

  return { isWithinLimits, fromLink, toLink, objectives, instance };
})();
