/* global Grid, PackingStock, PackingClues */
/* exported PackingRules */
"use strict";

/** The rules of packing, for questions and pieces as PackingStock describes them. */
const PackingRules = (() => {
  const { hasTwins, copiesOf } = PackingStock;
  const BANNED_STEPS = {
    none: [...Grid.EDGE_STEPS, ...Grid.CORNER_STEPS],
    corners: Grid.EDGE_STEPS,
    any: [],
  };

  /** The cells that no other piece of the same colour may cover, beside the piece's own. */
  const halo = (question, cells) =>
    cells.flatMap((cell) => Grid.shifted(BANNED_STEPS[question.contact], cell));

  function distance(one, other) {
    let least = Infinity;
    for (const [x, y] of one)
      for (const [u, v] of other) least = Math.min(least, Math.abs(x - u) + Math.abs(y - v));
    return least - 1;
  }

  const rangeOf = ({ distances = {} }, letter) => new Map(Object.entries(distances)).get(letter);

  /** A function that lists the rules which two twins' cells break. */
  function twinRules(question, letter) {
    const { left, top, right, bottom } = Grid.box(Grid.cellsOf(question.board));
    const halfTurned = (cells) => cells.map(([x, y]) => [left + right - x, top + bottom - y]);
    const [least, most] = rangeOf(question, letter) ?? [0, Infinity];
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

  /** Each kind of piece of each set, with those of its `copies` that are on the board. */
  function tally(question, pieces) {
    return PackingStock.colours(question).flatMap((colour) =>
      PackingStock.kindsOf(question, colour).map((kind) => ({
        ...kind,
        copies: copiesOf(pieces, kind.letter, colour),
      })),
    );
  }

  function* shapeMistakes(pieces, kinds) {
    for (const piece of pieces.filter((piece) => !piece.letter && !piece.isUnfinished)) {
      yield { rule: "shape", pieces: [piece], cell: piece.cells[0] };
    }
    for (const { letter, most, copies } of kinds) {
      if (copies.length > most)
        yield { rule: most === 1 ? "repeat" : "copies", pieces: copies, letter, most };
    }
  }

  /** Cells that touch at a corner may be two ends of one piece that is still being drawn. */
  function mayYetJoin(question, one, other) {
    const both = { colour: one.colour, cells: [...one.cells, ...other.cells] };
    return (one.isUnfinished || other.isUnfinished) && PackingStock.canGrow(question, both);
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
          if (mayYetJoin(question, piece, pieces[neighbour])) continue;
          yield { rule: "contact", pieces: [piece, pieces[neighbour]], cell, other };
        }
      }
    }
  }

  function* twinMistakes(question, pairs) {
    for (const { letter, twins, distance } of pairs) {
      const range = [...new Set(rangeOf(question, letter))].join("–");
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

  /** Everything that the rules say about pieces which lie on the board and do not overlap. */
  function judge(question, unnamed) {
    const pieces = PackingStock.named(question, unnamed);
    const kinds = tally(question, pieces);
    const total = (measure) => kinds.reduce((sum, kind) => sum + measure(kind), 0);
    const placed = total(({ copies, most }) => Math.min(copies.length, most));
    const [required, wanted] = [total(({ least }) => least), total(({ most }) => most)];
    const pairs = pairsOf(question, pieces);
    const r = pairs.reduce((sum, pair) => sum + pair.distance ** 2, 0);
    const { broken, unmet, lines, free } = PackingClues.judge(question, pieces);
    const mistakes = [
      ...shapeMistakes(pieces, kinds),
      ...contactMistakes(question, pieces),
      ...twinMistakes(question, pairs),
      ...rMistakes(question, r, placed === wanted),
      ...broken,
      ...(placed === wanted ? unmet : []),
    ];
    const unfinished = pieces.filter((piece) => piece.isUnfinished);
    const given = pieces.filter(PackingStock.givenTest(question));
    const keepsGiven = given.length === PackingStock.piecesOf(question, question.given).length;
    const hasRequired = kinds.every(({ copies, least }) => copies.length >= least);
    const isAnswer = keepsGiven && hasRequired && !(mistakes.length + unfinished.length + unmet.length);
    const score = PackingClues.score(question, pieces, pairs);
    return {
      ...{ pieces, given, unfinished, pairs, lines, free },
      ...{ placed, required, wanted, r, score },
      ...{ mistakes, unmet, keepsGiven, hasRequired, isAnswer },
    };
  }

  return { halo, distance, twinRules, judge };
})();
