/* global Page, Grid */
/* exported PackingStock */
"use strict";

/**
 * What a question gives to place. A question has the keys of an instance, as a result stores them. A piece on
 * the board is {setIndex, cells, letter}: sets are counted from 0, and its letter is its name.
 */
const PackingStock = (() => {
  const { limits } = Page.data("catalogue");
  const OBJECTIVES = {
    any: {},
    "min-r": { measure: "r" },
    "max-r": { measure: "r" },
    "max-free-region": { measure: "free_region" },
    "max-pieces": { measure: "pieces", leavesPiecesOut: true },
    "min-pieces": { measure: "pieces", leavesPiecesOut: true },
    "max-enclosed": { measure: "enclosed" },
    count: {},
    "min-score": { measure: "score" },
    "max-score": { measure: "score" },
  };

  const leavesPiecesOut = ({ objective }) => Boolean(OBJECTIVES[objective].leavesPiecesOut);
  const measureOf = ({ objective }) => OBJECTIVES[objective].measure;
  const entryOf = (mapping, letter) =>
    mapping && Object.hasOwn(mapping, letter) ? mapping[letter] : undefined;

  /** An amount of copies as [least, most]. A stored question writes "no limit" as the most that a board holds. */
  function rangeOf(amount = 1) {
    const [least, most = least] = amount === "any" ? [0, "any"] : [amount].flat();
    return [least, most === "any" || most >= limits.cells ? Infinity : most];
  }

  /** Such as `2`, `1–3` or `0–∞`. */
  const rangeText = (least, most) => [...new Set([least, most === Infinity ? "∞" : most])].join("–");

  function kindsIn(question, shapes, copies) {
    const kinds = Object.entries(shapes).map(([letter, rows]) => {
      const [least, most] = rangeOf(entryOf(copies, letter));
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

  /** For each set, a map from letter to kind of piece: {letter, shape, orientations, forms, least, most}. */
  const setsOf = Page.once((question) => {
    const { sets, pieces, copies } = question;
    return Array.isArray(sets)
      ? sets.map((shapes, setIndex) => kindsIn(question, shapes, copies?.[setIndex]))
      : Array(sets).fill(kindsIn(question, pieces, copies));
  });

  const kindsOf = (question, setIndex) => [...setsOf(question)[setIndex].values()];
  const setIndices = (question) => [...setsOf(question).keys()];
  const hasTwins = (question) => question.sets === 2 && !question.copies && !leavesPiecesOut(question);
  const markOf = ({ letter, setIndex }) => (setIndex ? letter.toLowerCase() : letter);
  const copiesOf = (pieces, letter, setIndex) =>
    pieces.filter((piece) => piece.letter === letter && piece.setIndex === setIndex);

  /** Copies have one letter, so a picture tells them apart only by the gaps between them. */
  function piecesMarked(question, layout, mark) {
    const [letter, setIndex] = [mark.toUpperCase(), Number(mark !== mark.toUpperCase())];
    const cells = Grid.cellsOf(layout, (other) => other === mark);
    const kind = setsOf(question)[setIndex]?.get(letter);
    if (!kind || kind.most <= 1 || cells.length === kind.shape.length) return [{ letter, setIndex, cells }];
    const copies = kind.shape.length === 1 ? cells.map((cell) => [cell]) : Grid.regions(cells);
    return copies.map((cells) => ({ letter, setIndex, cells }));
  }

  /** From a layout's rows, or from a list of placements. */
  function piecesOf(question, written = []) {
    if (typeof written[0] !== "string") {
      return written.map(({ piece, set, cells }) => ({ letter: piece, setIndex: set - 1, cells }));
    }
    const marks = [...new Set(written.join(""))].filter((mark) => mark !== ".");
    return marks.flatMap((mark) => piecesMarked(question, written, mark));
  }

  const placementsOf = (pieces) =>
    pieces.map(({ letter, setIndex, cells }) => ({ piece: letter, set: setIndex + 1, cells }));

  const identity = ({ letter, setIndex, cells }) => `${letter} ${setIndex} ${Grid.footprint(cells)}`;
  const givenPieces = Page.once((question) => piecesOf(question, question.given));
  const givenIdentities = Page.once((question) => new Set(givenPieces(question).map(identity)));
  const isGiven = (question, piece) => givenIdentities(question).has(identity(piece));

  /** The kinds of a set that have a copy left over when `pieces` are on the board. */
  const spareKinds = (question, pieces, setIndex) =>
    kindsOf(question, setIndex).filter(
      ({ letter, most }) => copiesOf(pieces, letter, setIndex).length < most,
    );

  /** Whether the cells are part of a piece of one of the kinds, with at least `missing` cells to come. */
  function arePartOf(kinds, cells, missing = 0) {
    const [x, y] = cells[0];
    const holdsThem = (shape) => {
      const inside = Grid.keys(shape);
      return shape.some(([u, v]) =>
        Grid.shifted(cells, [u - x, v - y]).every((cell) => inside.has(Grid.key(cell))),
      );
    };
    return kinds.some(
      ({ shape, orientations }) => shape.length >= cells.length + missing && orientations.some(holdsThem),
    );
  }

  /**
   * Each piece with the letter of its shape, or null. One that was drawn cell by cell comes with no letter,
   * and gets one that is not used up. Failing that it `isUnfinished` if it can grow into a piece that is
   * left, so the first cell of the longest ship is not taken for one small ship too many.
   */
  function named(question, pieces) {
    const fitting = (kinds, { cells }) => {
      const form = Grid.form(cells);
      return kinds.find(({ forms }) => forms.includes(form))?.letter ?? null;
    };
    const all = pieces.map((piece) => {
      const claimed = piece.letter ? [setsOf(question)[piece.setIndex].get(piece.letter)] : [];
      return { ...piece, letter: fitting(claimed, piece) };
    });
    const drawn = all.filter((_, index) => !pieces[index].letter);
    for (const piece of drawn) piece.letter = fitting(spareKinds(question, all, piece.setIndex), piece);
    for (const piece of drawn.filter(({ letter }) => !letter)) {
      const kinds = kindsOf(question, piece.setIndex);
      const canBeUsed = arePartOf(spareKinds(question, all, piece.setIndex), piece.cells, 1);
      piece.letter = canBeUsed ? null : fitting(kinds, piece);
      piece.isUnfinished = !piece.letter && arePartOf(kinds, piece.cells, 1);
    }
    return all;
  }

  return {
    ...{ OBJECTIVES, leavesPiecesOut, measureOf, hasTwins },
    ...{ entryOf, rangeOf, rangeText, setsOf, setIndices, kindsOf, spareKinds, arePartOf },
    ...{ markOf, copiesOf, piecesOf, placementsOf, identity, givenPieces, isGiven, named },
  };
})();
