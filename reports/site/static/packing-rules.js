/* global Grid */
/* exported PackingRules */
"use strict";

/**
 * The rules of packing. A question has the keys of an instance. A piece is {colour, cells, letter}, and
 * one that was drawn cell by cell has no letter until its shape gives it one.
 */
const PackingRules = (() => {
  const BANNED_STEPS = {
    none: [...Grid.EDGE_STEPS, ...Grid.CORNER_STEPS],
    corners: Grid.EDGE_STEPS,
    any: [],
  };

  const hasTwins = (question) => question.sets === 2 && question.objective !== "max-pieces";
  const colours = (question) => [0, 1].slice(0, question.sets);
  const markOf = ({ letter, colour }) => (colour ? letter.toLowerCase() : letter);
  const orientations = (question, letter) =>
    Grid.orientations(Grid.cellsOf(question.pieces[letter]), question.turns);

  /** The cells that no other piece of the same colour may cover, beside the piece's own. */
  const halo = (question, cells) =>
    cells.flatMap((cell) => Grid.shifted(BANNED_STEPS[question.contact], cell));

  function piecesOf(layout) {
    const marks = [...new Set(layout.join(""))].filter((mark) => mark !== ".");
    return marks.map((mark) => ({
      letter: mark.toUpperCase(),
      colour: mark === mark.toUpperCase() ? 0 : 1,
      cells: Grid.cellsOf(layout, (other) => other === mark),
    }));
  }

  function distance(one, other) {
    let least = Infinity;
    for (const [x, y] of one)
      for (const [u, v] of other) least = Math.min(least, Math.abs(x - u) + Math.abs(y - v));
    return least - 1;
  }

  /** Each piece with the letter of its shape, or null. Of two letters for one shape, an unused one is chosen. */
  function named(question, pieces) {
    const letters = Object.keys(question.pieces);
    const forms = new Map(letters.map((letter) => [letter, orientations(question, letter).map(Grid.form)]));
    const used = new Set(pieces.filter((piece) => piece.letter).map(markOf));
    return pieces.map(({ colour, cells, letter: claimed }) => {
      const form = Grid.form(cells);
      const fitting = (claimed ? [claimed] : letters).filter((letter) => forms.get(letter).includes(form));
      const letter = fitting.find((letter) => !used.has(markOf({ letter, colour }))) ?? fitting[0] ?? null;
      if (letter) used.add(markOf({ letter, colour }));
      return { colour, cells, letter };
    });
  }

  /** A function that lists the rules which two twins' cells break. */
  function twinRules(question, letter) {
    const { left, top, right, bottom } = Grid.box(Grid.cellsOf(question.board));
    const halfTurned = (cells) => cells.map(([x, y]) => [left + right - x, top + bottom - y]);
    const [least, most] = question.distances?.[letter] ?? [0, Infinity];
    return (one, other) => {
      const broken = {
        symmetry:
          question.symmetry === "central" && Grid.footprint(halfTurned(one)) !== Grid.footprint(other),
        same_orientation: question.same_orientation && Grid.form(one) !== Grid.form(other),
        distances: distance(one, other) < least || distance(one, other) > most,
      };
      return Object.keys(broken).filter((rule) => broken[rule]);
    };
  }

  function pairsOf(question, pieces) {
    if (!hasTwins(question)) return [];
    return Object.keys(question.pieces).flatMap((letter) => {
      const twins = [0, 1].map((colour) =>
        pieces.find((piece) => piece.letter === letter && piece.colour === colour),
      );
      return twins.every(Boolean)
        ? [{ letter, twins, distance: distance(twins[0].cells, twins[1].cells) }]
        : [];
    });
  }

  function* shapeMistakes(pieces) {
    for (const piece of pieces.filter((piece) => !piece.letter)) {
      yield { rule: "shape", pieces: [piece], cell: piece.cells[0] };
    }
    const known = pieces.filter((piece) => piece.letter);
    for (const mark of new Set(known.map(markOf))) {
      const copies = known.filter((piece) => markOf(piece) === mark);
      if (copies.length > 1) yield { rule: "repeat", pieces: copies, letter: copies[0].letter };
    }
  }

  function* contactMistakes(question, pieces) {
    const indexAt = new Map(
      pieces.flatMap((piece, index) => piece.cells.map((cell) => [Grid.key(cell), index])),
    );
    for (const [index, piece] of pieces.entries()) {
      const reported = new Set();
      for (const cell of piece.cells) {
        for (const other of halo(question, [cell])) {
          const neighbour = indexAt.get(Grid.key(other)) ?? index;
          if (neighbour <= index || pieces[neighbour].colour !== piece.colour || reported.has(neighbour))
            continue;
          reported.add(neighbour);
          yield { rule: "contact", pieces: [piece, pieces[neighbour]], cell, other };
        }
      }
    }
  }

  function* twinMistakes(question, pairs) {
    for (const { letter, twins, distance } of pairs) {
      const range = [...new Set(question.distances?.[letter])].join("–");
      for (const rule of twinRules(question, letter)(twins[0].cells, twins[1].cells)) {
        yield { rule, pieces: twins, letter, distance, range };
      }
    }
  }

  /** More pairs can only raise r, so it is too small only once every piece is placed. */
  function* rMistakes({ r_at_most: most, r_at_least: least }, r, isFull) {
    if (r > (most ?? Infinity)) yield { rule: "r_at_most", pieces: [], r, limit: most };
    if (isFull && r < (least ?? 0)) yield { rule: "r_at_least", pieces: [], r, limit: least };
  }

  function freeRegion(question, pieces) {
    const covered = Grid.keys(pieces.flatMap((piece) => piece.cells));
    const empty = Grid.cellsOf(question.board).filter((cell) => !covered.has(Grid.key(cell)));
    return Grid.regions(empty).reduce((largest, part) => (part.length > largest.length ? part : largest), []);
  }

  /** Everything that the rules say about pieces which lie on the board and do not overlap. */
  function judge(question, unnamed) {
    const pieces = named(question, unnamed);
    const pairs = pairsOf(question, pieces);
    const r = pairs.reduce((sum, pair) => sum + pair.distance ** 2, 0);
    const placed = new Set(pieces.filter((piece) => piece.letter).map(markOf)).size;
    const wanted = question.sets * Object.keys(question.pieces).length;
    const mistakes = [
      ...shapeMistakes(pieces),
      ...contactMistakes(question, pieces),
      ...twinMistakes(question, pairs),
      ...rMistakes(question, r, placed === wanted),
    ];
    const identity = ({ letter, colour, cells }) => `${letter} ${colour} ${Grid.footprint(cells)}`;
    const required = new Set(piecesOf(question.given ?? []).map(identity));
    const given = pieces.filter((piece) => required.has(identity(piece)));
    const keepsGiven = given.length === required.size;
    const isAnswer =
      !mistakes.length && keepsGiven && (placed === wanted || question.objective === "max-pieces");
    const free = freeRegion(question, pieces);
    return { pieces, given, pairs, r, placed, wanted, mistakes, keepsGiven, isAnswer, free };
  }

  return { hasTwins, colours, markOf, orientations, halo, piecesOf, distance, twinRules, judge };
})();
