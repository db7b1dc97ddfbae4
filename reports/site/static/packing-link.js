/* global Page, Forms, Session, PackingStock, PackingQuestion, PackingPosition */
/* exported PackingLink */
"use strict";

/**
 * The editor's state, {start, question, pieces, isSetting}, as the fields of a link. A piece that a search
 * placed has `isFound`.
 */
const PackingLink = (() => {
  const { standard } = Page.data("catalogue");

  /** A piece is its set, its letter if it has one, and its cells' numbers: `0P-0.1.12.13.24`. */
  function readPiece(question, written) {
    const width = question.board[0].length;
    const [, setIndex, letter, numbers] =
      /^([0-7])([\p{L}\p{N}]+)?-(\d{1,6}(?:\.\d{1,6})*)$/u.exec(written) ?? [];
    const cells = numbers?.split(".").map((number) => [number % width, Math.floor(number / width)]) ?? [];
    return { setIndex: Number(setIndex), letter, cells };
  }

  function writePieces(question, pieces) {
    const number = ([x, y]) => y * question.board[0].length + x;
    return pieces
      .map(({ setIndex, letter, cells }) => `${setIndex}${letter ?? ""}-${cells.map(number).join(".")}`)
      .join("_");
  }

  /** The pieces of an answer. Those that the question does not give count as found. */
  const answered = (question, written) =>
    PackingStock.piecesOf(question, written).map((piece) => ({
      ...piece,
      isFound: !PackingStock.isGiven(question, piece),
    }));

  function questionIn(fields, start) {
    let question = PackingQuestion.read(start?.question ?? standard);
    if (fields.has("size")) question = PackingQuestion.onPlainBoard(question, fields.get("size"));
    if (fields.has("rules")) question = PackingQuestion.read({ ...question, ...Forms.rulesIn(fields) });
    if (!fields.has("limit") || !PackingStock.hasTwins(question)) return question;
    const limit = fields.get("limit");
    if (!/^\d{0,10}$/.test(limit)) Page.refuse("play.damaged");
    return PackingQuestion.read({ ...question, r_at_most: limit ? Number(limit) : undefined });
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
    return answered(question, (showsAnswer && start?.answer) || question.given);
  }

  function fromLink(fields, start) {
    const question = questionIn(fields, start);
    const pieces = piecesIn(fields, start, question);
    if (!PackingPosition.areSound(question, pieces)) Page.refuse("play.does_not_fit");
    const hasOwnRules = ["size", "rules", "limit"].some((field) => fields.has(field));
    const isSetting = fields.get("mode") === "set";
    return { start: hasOwnRules ? Session.OWN_RULES : (start?.name ?? ""), question, pieces, isSetting };
  }

  /** Only what differs from the standard question is written. */
  const questionFields = Page.once((question) => {
    const size = PackingQuestion.sizeOf(question);
    const limit = PackingStock.hasTwins(question) ? question.r_at_most : undefined;
    return {
      ...(size !== PackingQuestion.sizeOf(standard) && { size }),
      ...Forms.rulesField(question, {
        ...standard,
        board: PackingQuestion.rectangle(size),
        r_at_most: limit,
      }),
      ...(limit !== undefined && { limit }),
    };
  });

  function toLink({ question, pieces, isSetting }) {
    const [own, found] = [false, true].map((isFound) =>
      pieces.filter((piece) => Boolean(piece.isFound) === isFound),
    );
    return {
      ...(isSetting && { mode: "set" }),
      ...questionFields(question),
      pieces: writePieces(question, own),
      ...(found.length && { found: writePieces(question, found) }),
    };
  }

  /** A setter shares the puzzle, and not the solution that lies on the board. */
  const toShare = ({ question, isSetting }) =>
    isSetting && toLink({ question, pieces: PackingStock.givenPieces(question) });

  return { answered, fromLink, toLink, toShare };
})();
