/* global Page, Grid, Session, PackingRules, PackingPosition */
/* exported PackingText */
"use strict";

/** The editor's state, {start, question, pieces}, as a link and as an instance. */
const PackingText = (() => {
  const catalogue = Page.data("catalogue");
  const sizeOf = ({ board }) => `${board[0].length}x${board.length}`;
  const startNamed = (name) => catalogue.starts.find((start) => start.name === name);
  const original = (name) => startNamed(name)?.question ?? catalogue.standard;

  /** The question on a plain board of that size, where no piece is given; null if there is no such board. */
  function resized(question, size) {
    const [, width, height] = (/^([1-9]\d{0,2})x([1-9]\d{0,2})$/.exec(size) ?? []).map(Number);
    if (!(Math.max(width, height) <= catalogue.limits.side && width * height <= catalogue.limits.cells))
      return null;
    return { ...question, board: Array(height).fill("X".repeat(width)), given: undefined };
  }

  /** An empty text lifts the limit. */
  function limited(question, limit) {
    return /^\d{0,9}$/.test(limit) ? { ...question, r_at_most: limit ? Number(limit) : undefined } : null;
  }

  /** A piece is its colour, its letter if it has one, and its cells' numbers: `0P-0.1.12.13.24`. */
  function readPieces(question, text) {
    const width = question.board[0].length;
    const pieces = [];
    for (const written of text.split("_").filter(Boolean)) {
      const [, colour, letter, numbers] = /^([01])([A-Z])?-(\d{1,6}(?:\.\d{1,6})*)$/.exec(written) ?? [];
      if (!(colour < question.sets) || (letter && !Object.hasOwn(question.pieces, letter))) return null;
      const cells = numbers.split(".").map((number) => [number % width, Math.floor(number / width)]);
      pieces.push({ colour: Number(colour), letter, cells });
    }
    const cells = pieces.flatMap((piece) => piece.cells);
    const isSound = cells.every((cell) => PackingPosition.isOnBoard(question, cell));
    return isSound && Grid.keys(cells).size === cells.length ? pieces : null;
  }

  function fromLink(fields) {
    const start = fields.get("start") ?? "";
    if (start && !startNamed(start)) return null;
    let question = original(start);
    if (fields.has("size")) question = resized(question, fields.get("size"));
    if (question && fields.has("limit") && PackingRules.hasTwins(question)) {
      question = limited(question, fields.get("limit"));
    }
    if (!question) return null;
    const layout = fields.has("unsolved") || fields.has("size") ? null : startNamed(start)?.layout;
    const pieces = fields.has("pieces")
      ? readPieces(question, fields.get("pieces"))
      : PackingRules.piecesOf(layout ?? question.given ?? []);
    return pieces && { start, question, pieces };
  }

  function toLink({ start, question, pieces }) {
    const number = ([x, y]) => y * question.board[0].length + x;
    const written = pieces.map(
      ({ colour, letter, cells }) => `${colour}${letter ?? ""}-${cells.map(number).join(".")}`,
    );
    return {
      ...(start && { start }),
      ...(question.board !== original(start).board && { size: sizeOf(question) }),
      ...(question.r_at_most !== original(start).r_at_most && { limit: question.r_at_most ?? "" }),
      pieces: written.join("_"),
    };
  }

  function objectives({ question }) {
    const named = (objective) => [objective, Page.t(`objective.packing.${objective}.name`)];
    if (question.objective === "max-pieces") return [named("max-pieces")];
    const ofTwins = PackingRules.hasTwins(question) ? ["min-r", "max-r"] : [];
    const offered = new Set([question.objective, "any", ...ofTwins, "max-free-region", "count"]);
    return [...[...offered].map(named), ["unique", Page.t("editor.unique")]];
  }

  function ruleLines(question) {
    const defaults = { sets: 2, contact: "none", turns: "free" };
    const keys = ["sets", "contact", "turns", "symmetry", "same_orientation", "r_at_most", "r_at_least"];
    const lines = keys
      .filter((key) => question[key] !== defaults[key])
      .map((key) => `${key}: ${question[key]}`);
    const distances = Object.entries(question.distances ?? {}).map(
      ([letter, range]) => `  ${letter}: [${range}]`,
    );
    return distances.length ? [...lines, "distances:", ...distances] : lines;
  }

  function instance({ question, pieces: unnamed }, objective) {
    const { pieces, mistakes } = PackingRules.judge(question, unnamed);
    if (mistakes.length) return null;
    const { board, name_of_pieces: name } = question;
    const frame = { left: 0, top: 0, width: board[0].length, height: board.length };
    const given = Grid.rowsOf(
      frame,
      pieces.map((piece) => [PackingRules.markOf(piece), piece.cells]),
    );
    const shapes = Object.entries(question.pieces).map(
      ([letter, rows]) => `  ${letter}: "${rows.join("/")}"`,
    );
    return [
      "puzzle: packing",
      ...(objective === "unique" ? ["objective: count", "stop_after: 2"] : [`objective: ${objective}`]),
      ...(board.join("").includes(".") ? Session.picture("board", board) : [`board: ${sizeOf(question)}`]),
      ...(name ? [`pieces: ${name}`] : ["pieces:", ...shapes]),
      ...ruleLines(question),
      ...(pieces.length ? Session.picture("given", given) : []),
    ];
  }

  return { resized, limited, fromLink, toLink, objectives, instance };
})();
