/* global Page, Grid, Paint, Session */
/* global PackingStock, PackingFreedom, PackingPosition, PackingView, PackingPicture, PackingTray */
/* exported Playing */
"use strict";

/** The editor's mode for playing: what each tool does to the pieces. It gives the board's handlers. */
function Playing(session, board) {
  const { t, byId, on } = Page;
  const { pieceAt, isOnBoard, withoutPiece, withoutCell, withCell, landing } = PackingPosition;
  const drawButtons = [...document.querySelectorAll("[id^=draw-]")];

  let tool = { isEraser: false, setIndex: 0 };
  /** The piece in hand. One that was lifted from the board has `from`, and is held by `cells[grip]`. */
  let held = null;
  let shown = null; // the question on the page, with its judged position and freedoms

  function render({ question }, judged, isNew) {
    const setIndices = PackingStock.setIndices(question);
    for (const [setIndex, button] of drawButtons.entries()) button.hidden = !setIndices.includes(setIndex);
    if (!setIndices.includes(tool.setIndex)) tool = { isEraser: false, setIndex: 0 };
    const isSameStock = question.pieces === shown?.question.pieces && question.sets === shown?.question.sets;
    const freedoms = setIndices.map((setIndex) => PackingFreedom.of(question, judged, setIndex));
    shown = { question, judged, freedoms };
    hold(held && !held.from && isSameStock && !isNew ? held : null);
  }

  function hold(piece) {
    const { question, judged, freedoms } = shown;
    held = piece;
    if (held) tool = { isEraser: false, setIndex: held.setIndex };
    const pressed = tool.isEraser ? byId("erase") : drawButtons[tool.setIndex];
    for (const button of [...drawButtons, byId("erase")]) button.ariaPressed = !held && button === pressed;
    byId("turn").disabled = !held || question.turns === "fixed";
    byId("flip").disabled = !held || question.turns !== "free";
    PackingTray.show(question, judged, freedoms, held);
    PackingPicture.show(board, session.state, judged, { lifted: held?.from });
    PackingView.meters(question, judged, freedoms);
    if (held) Session.say("fine holding", t("editor.holding", held));
    else Session.say(...PackingView.message(question, judged, freedoms));
  }

  function choose(chosen) {
    tool = { ...tool, ...chosen };
    hold(null);
  }

  /** A change by hand makes every piece on the board the reader's own. Returns whether anything changed. */
  function change(pieces, options) {
    const before = session.state.pieces;
    if (pieces.length === before.length && pieces.every((piece, index) => piece === before[index]))
      return false;
    return session.commit(
      { ...session.state, pieces: pieces.map((piece) => ({ ...piece, isFound: false })) },
      options,
    );
  }

  function isMovable(cell) {
    return !tool.isEraser && Boolean(held ?? pieceAt(shown.judged.pieces, cell)?.letter);
  }

  function lift(cell) {
    const { letter, setIndex, cells } = pieceAt(shown.judged.pieces, cell);
    hold({ letter, setIndex, cells, from: cell, grip: cells.findIndex((own) => Grid.same(own, cell)) });
  }

  const notInHand = () => (held.from ? withoutPiece(session.state.pieces, held.from) : session.state.pieces);

  function putDown(cell) {
    const { letter, setIndex, from } = held;
    const others = notInHand();
    const cells = landing(shown.question, others, held, cell);
    if (!cells) {
      Session.say("warning no-room", t("editor.no_room"));
      return;
    }
    const isUnmoved =
      from && Grid.footprint(cells) === Grid.footprint(pieceAt(session.state.pieces, from).cells);
    hold(null);
    if (!isUnmoved) change([...others, { letter, setIndex, cells }]);
  }

  function press(cell, isRepeat) {
    const { question, pieces } = session.state;
    if (!isOnBoard(question, cell)) return;
    if (held) putDown(cell);
    else if (tool.isEraser) change(withoutPiece(pieces, cell));
    else if (isMovable(cell)) isRepeat || lift(cell);
    else if (pieceAt(pieces, cell)?.setIndex === tool.setIndex) change(withoutCell(pieces, cell));
    else change(withCell(question, pieces, cell, tool.setIndex));
  }

  /** Let go off the board, a lifted piece goes back, and one from the tray stays in hand. */
  const carrying = {
    end(cell) {
      if (held && cell) putDown(cell);
      else if (held?.from) hold(null);
    },
  };

  function startDrag(start) {
    if (isMovable(start)) {
      if (!held) lift(start);
      return carrying;
    }
    let hasChanged = false;
    function move(cell) {
      const { question, pieces } = session.state;
      const isOpen = isOnBoard(question, cell) && !pieceAt(pieces, cell);
      const drawn = () => (isOpen ? withCell(question, pieces, cell, tool.setIndex, cell === start) : pieces);
      hasChanged =
        change(tool.isEraser ? withoutPiece(pieces, cell) : drawn(), { amends: hasChanged }) || hasChanged;
    }
    move(start);
    return { move, end() {} };
  }

  function preview(cell) {
    const cells = held && landing(shown.question, notInHand(), held, cell);
    return cells ? [Paint.piece(`ghost given-${held.setIndex}`, cells, held.letter)] : [];
  }

  /** Returns whether the event was on a piece. The piece in hand keeps the way that it was turned. */
  function takeFromTray({ target }) {
    const { letter, setIndex } = target.dataset;
    if (!letter) return false;
    board.focus();
    const { shape } = PackingStock.setsOf(shown.question)[setIndex].get(letter);
    if (target.ariaPressed !== "true") hold({ letter, setIndex: Number(setIndex), cells: shape });
    return true;
  }

  for (const [setIndex, button] of drawButtons.entries()) {
    button.addEventListener("click", () => choose({ isEraser: false, setIndex }));
  }
  on("erase", "click", () => choose({ isEraser: true }));
  on(
    "trays",
    "pointerdown",
    (event) => event.button === 0 && takeFromTray(event) && board.adoptDrag(carrying),
  );
  on("trays", "click", (event) => (event.detail === 0 ? takeFromTray(event) : board.focus()));
  on("turn", "click", () => hold({ ...held, cells: held.cells.map(([x, y]) => [-y, x]) }));
  on("flip", "click", () => hold({ ...held, cells: held.cells.map(([x, y]) => [-x, y]) }));

  function keyDown({ key }) {
    if (key !== "Delete" && key !== "Backspace") return;
    change(withoutPiece(session.state.pieces, held?.from ?? board.cursor));
  }

  return { render, press, startDrag, isMovable, preview, keyDown, letGo: () => hold(null) };
}
