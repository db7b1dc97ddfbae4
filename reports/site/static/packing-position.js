/* global Grid, PackingStock, PackingRules */
/* exported PackingPosition */
"use strict";

/** The changes that a hand makes to a list of pieces. Each returns a new list. */
const PackingPosition = (() => {
  const pieceAt = (pieces, cell) => pieces.find((piece) => piece.cells.some((own) => Grid.same(own, cell)));
  const isOnBoard = (question, [x, y]) => question.board[y]?.[x] === "X";
  const withoutPiece = (pieces, cell) =>
    pieces.filter((piece) => !piece.cells.some((own) => Grid.same(own, cell)));

  function withoutCell(pieces, cell) {
    const piece = pieceAt(pieces, cell);
    if (!piece) return pieces;
    const parts = Grid.regions(piece.cells.filter((own) => !Grid.same(own, cell)));
    return [...withoutPiece(pieces, cell), ...parts.map((cells) => ({ setIndex: piece.setIndex, cells }))];
  }

  /**
   * A new cell joins the unfinished cells beside it. A whole piece takes it only on the way to a larger piece
   * that is left. Where pieces may share edges, that must be the piece drawn last, and not when `isApart`.
   */
  function withCell(question, pieces, cell, setIndex, isApart = false) {
    const rest = withoutCell(pieces, cell);
    const named = PackingStock.named(question, rest);
    const isBeside = (piece) =>
      piece.setIndex === setIndex && PackingRules.distance([cell], piece.cells) === 0;
    const beside = [...named.keys()].filter((index) => isBeside(named[index])).reverse();
    const parts = beside.filter((index) => !named[index].letter);
    const isLastDrawn = (index) =>
      index === rest.length - 1 && !rest[index].letter && !parts.length && !isApart;
    const wholes = beside.filter(
      (index) => named[index].letter && (question.contact !== "any" || isLastDrawn(index)),
    );
    const spare = PackingStock.spareKinds(question, named, setIndex);
    const joined = parts.splice(0, question.contact === "any" ? 1 : parts.length);
    const cellsOf = (indices) => [...indices.flatMap((index) => rest[index].cells), cell];
    for (const index of [...parts, ...wholes]) {
      if (PackingStock.arePartOf(spare, cellsOf([...joined, index]))) joined.push(index);
    }
    return [...rest.filter((_, index) => !joined.includes(index)), { setIndex, cells: cellsOf(joined) }];
  }

  /** Where the piece in hand comes to rest over a cell: by its grip or its middle, or as nearly as there is room. */
  function landing(question, pieces, { cells: shape, grip }, [x, y]) {
    const covered = Grid.keys(pieces.flatMap((piece) => piece.cells));
    return [...(grip === undefined ? [] : [shape[grip]]), ...Grid.inmostFirst(shape)]
      .map(([u, v]) => Grid.shifted(shape, [x - u, y - v]))
      .find((cells) => cells.every((cell) => isOnBoard(question, cell) && !covered.has(Grid.key(cell))));
  }

  /** Whether a piece is of one of the question's sets, has one of its names if any, and lies on its board. */
  function belongs(question, { setIndex, letter, cells }) {
    const kinds = PackingStock.setsOf(question)[setIndex];
    const isKnown = Boolean(kinds) && (!letter || kinds.has(letter));
    return isKnown && cells.length > 0 && cells.every((cell) => isOnBoard(question, cell));
  }

  function areSound(question, pieces) {
    const cells = pieces.flatMap((piece) => piece.cells);
    return pieces.every((piece) => belongs(question, piece)) && Grid.keys(cells).size === cells.length;
  }

  return { pieceAt, isOnBoard, belongs, areSound, withoutPiece, withoutCell, withCell, landing };
})();
