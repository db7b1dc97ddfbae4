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
    return [...withoutPiece(pieces, cell), ...parts.map((cells) => ({ colour: piece.colour, cells }))];
  }

  /**
   * A new cell joins its neighbours of the same colour. Where pieces may share edges, a piece that is
   * finished takes no more, or no second piece could be drawn beside it.
   */
  function withCell(question, pieces, cell, colour) {
    const rest = withoutCell(pieces, cell);
    const largest = Math.max(...PackingStock.kindsOf(question, colour).map(({ shape }) => shape.length));
    const isGrowing = (piece) =>
      question.contact !== "any" || (!piece.letter && piece.cells.length < largest);
    const isBeside = (piece) => PackingRules.distance([cell], piece.cells) === 0;
    const joined = rest.filter((piece) => piece.colour === colour && isGrowing(piece) && isBeside(piece));
    const cells = [...joined.flatMap((piece) => piece.cells), cell];
    return [...rest.filter((piece) => !joined.includes(piece)), { colour, cells }];
  }

  /** Where the piece in hand comes to rest over a cell: by its grip or its middle, or as nearly as there is room. */
  function landing(question, pieces, { cells: shape, grip }, [x, y]) {
    const covered = Grid.keys(pieces.flatMap((piece) => piece.cells));
    return [...(grip === undefined ? [] : [shape[grip]]), ...Grid.inmostFirst(shape)]
      .map(([u, v]) => Grid.shifted(shape, [x - u, y - v]))
      .find((cells) => cells.every((cell) => isOnBoard(question, cell) && !covered.has(Grid.key(cell))));
  }

  return { pieceAt, isOnBoard, withoutPiece, withoutCell, withCell, landing };
})();
