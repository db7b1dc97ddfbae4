/* global Grid, PackingStock, PackingConditions, PackingSpace, PackingScore */
/* exported PackingRules */
"use strict";

/** The rules of packing, for questions and pieces as PackingStock describes them. */
const PackingRules = (() => {
  const { hasTwins, copiesOf } = PackingStock;

  function distance(one, other) {
    let least = Infinity;
    for (const [x, y] of one)
      for (const [u, v] of other) least = Math.min(least, Math.abs(x - u) + Math.abs(y - v));
    return least - 1;
  }

  const rangeOf = ({ distances }, letter) => PackingStock.entryOf(distances, letter) ?? [0, Infinity];

  /** A function that lists the rules which two twins' cells break. */
  function twinRules(question, letter) {
    const halfTurned = PackingSpace.motion(question, "half-turn");
    const [least, most] = rangeOf(question, letter);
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
      const twins = [0, 1].map((setIndex) =>
        pieces.find((piece) => piece.letter === letter && piece.setIndex === setIndex),
      );
      return twins.every(Boolean)
        ? [{ letter, twins, distance: distance(twins[0].cells, twins[1].cells) }]
        : [];
    });
  }

  /** Each kind of piece of each set, with those of its `copies` that are on the board. */
  function tally(question, pieces) {
    return PackingStock.setIndices(question).flatMap((setIndex) =>
      PackingStock.kindsOf(question, setIndex).map((kind) => ({
        ...kind,
        copies: copiesOf(pieces, kind.letter, setIndex),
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
    const kinds = PackingStock.kindsOf(question, one.setIndex);
    const isOpen = one.isUnfinished || other.isUnfinished;
    return isOpen && PackingStock.arePartOf(kinds, [...one.cells, ...other.cells], 1);
  }

  function* contactMistakes(question, pieces) {
    const indexAt = new Map(
      pieces.flatMap((piece, index) => piece.cells.map((cell) => [Grid.key(cell), index])),
    );
    for (const [index, piece] of pieces.entries()) {
      const reported = new Set();
      for (const cell of piece.cells) {
        for (const other of PackingSpace.halo(question, [cell])) {
          const neighbour = indexAt.get(Grid.key(other)) ?? index;
          if (neighbour <= index || pieces[neighbour].setIndex !== piece.setIndex || reported.has(neighbour))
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
      const range = PackingStock.rangeText(...rangeOf(question, letter));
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
    const measures = PackingScore.measures(question, pieces, pairs);
    const conditions = PackingConditions.judge(question, pieces);
    const failing = conditions.filter(({ holds }) => !holds);
    const unmet = [...failing.filter(({ isFinal }) => !isFinal), ...PackingSpace.unmet(question, pieces)];
    const mistakes = [
      ...shapeMistakes(pieces, kinds),
      ...contactMistakes(question, pieces),
      ...twinMistakes(question, pairs),
      ...rMistakes(question, measures.r, placed === wanted),
      ...failing.filter(({ isFinal }) => isFinal),
      ...(placed && placed === wanted ? unmet : []),
    ];
    const unfinished = pieces.filter((piece) => piece.isUnfinished);
    const given = pieces.filter((piece) => PackingStock.isGiven(question, piece));
    const keepsGiven = given.length === PackingStock.givenPieces(question).length;
    const hasRequired = kinds.every(({ copies, least }) => copies.length >= least);
    const isAnswer = keepsGiven && hasRequired && !(mistakes.length + unfinished.length + unmet.length);
    return {
      ...{ pieces, given, unfinished, pairs, conditions },
      ...{ placed, required, wanted, measures, value: measures[PackingStock.measureOf(question)] ?? null },
      ...{ mistakes, unmet, keepsGiven, hasRequired, isAnswer },
    };
  }

  return { distance, twinRules, judge };
})();
