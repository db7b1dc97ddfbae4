/* global Page, Grid, PackingStock, PackingQuestion, PackingPosition */
/* exported PackingLink */
"use strict";

/**
 * The editor's state, {start, question, pieces}, as the fields of a link. `start` names an entry of the
 * catalogue, or is empty. A piece that a search placed has `isFound`.
 */
const PackingLink = (() => {
  const { standard, starts } = Page.data("catalogue");
  const startNamed = (name) => starts.find((start) => start.name === name);
  const original = (name) => PackingQuestion.keysIn(startNamed(name)?.question ?? standard);

  /** A piece is its colour, its letter if it has one, and its cells' numbers: `0P-0.1.12.13.24`. */
  function readPiece(question, written) {
    const width = question.board[0].length;
    const [, colour, letter, numbers] =
      /^([0-7])([\p{L}\p{N}]+)?-(\d{1,6}(?:\.\d{1,6})*)$/u.exec(written) ?? [];
    const cells = numbers?.split(".").map((number) => [number % width, Math.floor(number / width)]) ?? [];
    return { colour: Number(colour), letter, cells };
  }

  function writePieces(question, pieces) {
    const number = ([x, y]) => y * question.board[0].length + x;
    return pieces
      .map(({ colour, letter, cells }) => `${colour}${letter ?? ""}-${cells.map(number).join(".")}`)
      .join("_");
  }

  /** Whether the pieces are the question's, lie on its board and do not overlap. */
  function areSound(question, pieces) {
    const sets = PackingStock.setsOf(question);
    const isKnown = ({ colour, letter, cells }) =>
      cells.length && sets[colour] && (!letter || sets[colour].has(letter));
    const cells = pieces.flatMap((piece) => piece.cells);
    const areOnBoard = cells.every((cell) => PackingPosition.isOnBoard(question, cell));
    return pieces.every(isKnown) && areOnBoard && Grid.keys(cells).size === cells.length;
  }

  /** The pieces of an answer. Those that the question does not give count as found. */
  function answered(question, written) {
    const isGiven = PackingStock.givenTest(question);
    return PackingStock.piecesOf(question, written).map((piece) => ({ ...piece, isFound: !isGiven(piece) }));
  }

  function questionIn(fields, start) {
    let question = original(start);
    if (fields.has("size")) question = PackingQuestion.resized(question, fields.get("size"));
    if (question && fields.has("rules")) question = PackingQuestion.withRules(question, fields.get("rules"));
    if (!question || !fields.has("limit") || !PackingStock.hasTwins(question)) return question;
    const limit = fields.get("limit");
    return /^\d{0,10}$/.test(limit) ? PackingQuestion.limited(question, limit ? Number(limit) : null) : null;
  }

  function piecesIn(fields, start, question) {
    if (fields.has("pieces") || fields.has("found")) {
      const read = (field) =>
        (fields.get(field) ?? "")
          .split("_")
          .filter(Boolean)
          .map((text) => readPiece(question, text));
      return [...read("pieces"), ...read("found").map((piece) => ({ ...piece, isFound: true }))];
    }
    const showsAnswer = !["unsolved", "size", "rules"].some((field) => fields.has(field));
    return answered(question, (showsAnswer && startNamed(start)?.answer) || question.given);
  }

  function fromLink(fields) {
    const start = fields.get("start") ?? "";
    const question = (!start || startNamed(start)) && questionIn(fields, start);
    if (!question || !areSound(question, PackingStock.piecesOf(question, question.given))) return null;
    const pieces = piecesIn(fields, start, question);
    return areSound(question, pieces) ? { start, question, pieces } : null;
  }

  /** Only what differs from the start is written. */
  function toLink({ start, question, pieces }) {
    let base = original(start);
    const differs = (key) => JSON.stringify(question[key]) !== JSON.stringify(base[key]);
    const size = (differs("board") || (base.given && !question.given)) && PackingQuestion.sizeOf(question);
    if (size) base = PackingQuestion.resized(base, size);
    const rules = Object.entries(question).filter(([key]) => key !== "r_at_most" && differs(key));
    const found = pieces.filter((piece) => piece.isFound);
    return {
      ...(start && { start }),
      ...(size && { size }),
      ...(rules.length && { rules: JSON.stringify(Object.fromEntries(rules)) }),
      ...(differs("r_at_most") && { limit: question.r_at_most ?? "" }),
      pieces: writePieces(
        question,
        pieces.filter((piece) => !piece.isFound),
      ),
      ...(found.length && { found: writePieces(question, found) }),
    };
  }

  return { writePieces, areSound, answered, fromLink, toLink };
})();
