/* global Page, Grid */
/* exported PackingStock */
"use strict";

/**
 * What a question gives to place. A question has the keys of an instance, as a result stores them. A piece on
 * the board is {colour, cells, letter}: its colour is its set, counted from 0, and its letter is its name.
 */
const PackingStock = (() => {
  const { objectives } = Page.data("catalogue");
  const stocks = new WeakMap();

  const leavesPiecesOut = ({ objective }) => objectives[objective].leaves_pieces_out;
  const measureOf = ({ objective }) => objectives[objective].measure;

  function kindsIn(question, shapes, copies) {
    const kinds = Object.entries(shapes).map(([letter, rows]) => {
      const amount = copies && Object.hasOwn(copies, letter) ? copies[letter] : 1;
      const [least, most = least] = amount === "any" ? [0, Infinity] : [amount].flat();
      const shape = Grid.cellsOf(rows);
      const orientations = Grid.orientations(shape, question.turns);
      const forms = orientations.map(Grid.form);
      return {
        letter,
        shape,
        orientations,
        forms,
        least: leavesPiecesOut(question) ? 0 : least,
        most,
      };
    });
    return new Map(kinds.map((kind) => [kind.letter, kind]));
  }

  /** For each colour, a map from letter to kind of piece: {letter, shape, orientations, forms, least, most}. */
  function setsOf(question) {
    if (!stocks.has(question)) {
      const { sets, pieces, copies } = question;
      const stock = Array.isArray(sets)
        ? sets.map((shapes, colour) => kindsIn(question, shapes, copies?.[colour]))
        : Array(sets).fill(kindsIn(question, pieces, copies));
      stocks.set(question, stock);
    }
    return stocks.get(question);
  }

  const kindsOf = (question, colour) => [...setsOf(question)[colour].values()];
  const colours = (question) => [...setsOf(question).keys()];
  const hasTwins = (question) => question.sets === 2 && !question.copies && !leavesPiecesOut(question);
  const markOf = ({ letter, colour }) => (colour ? letter.toLowerCase() : letter);
  const copiesOf = (pieces, letter, colour) =>
    pieces.filter((piece) => piece.letter === letter && piece.colour === colour);

  /** Copies have one letter, so a picture tells them apart only by the gaps between them. */
  function piecesMarked(question, layout, mark) {
    const [letter, colour] = [mark.toUpperCase(), Number(mark !== mark.toUpperCase())];
    const cells = Grid.cellsOf(layout, (other) => other === mark);
    const kind = setsOf(question)[colour]?.get(letter);
    if (!kind || kind.most <= 1 || cells.length === kind.shape.length) return [{ letter, colour, cells }];
    const copies = kind.shape.length === 1 ? cells.map((cell) => [cell]) : Grid.regions(cells);
    return copies.map((cells) => ({ letter, colour, cells }));
  }

  /** From a layout's rows, or from a list of placements. */
  function piecesOf(question, written = []) {
    if (typeof written[0] !== "string") {
      return written.map(({ piece, set, cells }) => ({ letter: piece, colour: set - 1, cells }));
    }
    const marks = [...new Set(written.join(""))].filter((mark) => mark !== ".");
    return marks.flatMap((mark) => piecesMarked(question, written, mark));
  }

  const placementsOf = (pieces) =>
    pieces.map(({ letter, colour, cells }) => ({ piece: letter, set: colour + 1, cells }));

  /** Whether a piece is one of the question's `given`. */
  function givenTest(question) {
    const identity = ({ letter, colour, cells }) => `${letter} ${colour} ${Grid.footprint(cells)}`;
    const given = new Set(piecesOf(question, question.given).map(identity));
    return (piece) => given.has(identity(piece));
  }

  /**
   * Each piece with the letter of its shape, or null. One that was drawn cell by cell comes with no letter.
   * Of two letters for one shape, it gets one that is not used up.
   */
  function named(question, pieces) {
    const used = pieces.filter((piece) => piece.letter);
    return pieces.map((piece) => {
      const { colour, letter: claimed } = piece;
      const form = Grid.form(piece.cells);
      const kinds = claimed ? [setsOf(question)[colour].get(claimed)] : kindsOf(question, colour);
      const fitting = kinds.filter(({ forms }) => forms.includes(form));
      if (claimed) return { ...piece, letter: fitting.length ? claimed : null };
      const kind =
        fitting.find(({ letter, most }) => copiesOf(used, letter, colour).length < most) ?? fitting[0];
      used.push({ letter: kind?.letter, colour });
      return { ...piece, letter: kind?.letter ?? null, isUnfinished: !kind && canGrow(question, piece) };
    });
  }

  /** Whether more cells could still turn these into one of the colour's pieces. */
  function canGrow(question, { colour, cells }) {
    const [x, y] = cells[0];
    const holdsThem = (shape) => {
      const inside = Grid.keys(shape);
      return shape.some(([u, v]) =>
        Grid.shifted(cells, [u - x, v - y]).every((cell) => inside.has(Grid.key(cell))),
      );
    };
    return kindsOf(question, colour).some(
      ({ shape, orientations }) => shape.length > cells.length && orientations.some(holdsThem),
    );
  }

  return {
    setsOf,
    kindsOf,
    colours,
    leavesPiecesOut,
    measureOf,
    hasTwins,
    markOf,
    copiesOf,
    piecesOf,
    placementsOf,
    givenTest,
    named,
    canGrow,
  };
})();
