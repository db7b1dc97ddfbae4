/* global Page, Grid, Paint, Board, Session, Exporting, Importing, Solving */
/* global PackingStock, PackingRules, PackingFreedom, PackingPosition, PackingLink, PackingText */
/* global PackingView, PackingPicture, PackingTray, PackingSettings */
"use strict";

/** The packing editor: what each tool does to the position. */
(() => {
  const { t, byId, on } = Page;
  const { pieceAt, isOnBoard, withoutPiece, withoutCell, withCell, landing } = PackingPosition;

  let tool = { isEraser: false, colour: 0 };
  /** The piece in hand. One that was lifted from the board has `from`, and is held by `cells[grip]`. */
  let held = null;
  let shown = null; // the state on the page, with its judged position and freedoms

  const board = new Board({ press, startDrag, isMovable, preview, describe });
  const session = new Session({
    ...PackingLink,
    cleared: (state) => ({ ...state, pieces: PackingStock.piecesOf(state.question, state.question.given) }),
    render,
  });

  function render({ question, pieces }, isNew) {
    const judged = PackingRules.judge(question, pieces);
    const colours = PackingStock.colours(question);
    if (question !== shown?.question) PackingView.settings(question);
    if (!colours.includes(tool.colour)) tool = { isEraser: false, colour: 0 };
    const isStillThere =
      held && !isNew && !held.from && PackingStock.setsOf(question)[held.colour]?.has(held.letter);
    shown = {
      question,
      judged,
      freedoms: colours.map((colour) => PackingFreedom.of(question, judged, colour)),
    };
    hold(isStillThere ? held : null);
  }

  function hold(piece) {
    const { question, judged, freedoms } = shown;
    held = piece;
    if (held) tool = { isEraser: false, colour: held.colour };
    const pressed = tool.isEraser ? "erase" : `draw-${tool.colour}`;
    for (const button of document.querySelectorAll(".choices button"))
      button.ariaPressed = !held && button.id === pressed;
    byId("turn").disabled = !held || question.turns === "fixed";
    byId("flip").disabled = !held || question.turns !== "free";
    PackingTray.show(question, judged, freedoms, held);
    PackingPicture.show(board, question, judged, held?.from);
    PackingView.panel(question, judged, freedoms);
    if (held) Session.say("fine holding", t("editor.holding", held));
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
    const { letter, colour, cells } = pieceAt(shown.judged.pieces, cell);
    hold({ letter, colour, cells, from: cell, grip: cells.findIndex((own) => Grid.same(own, cell)) });
  }

  const notInHand = () => (held.from ? withoutPiece(session.state.pieces, held.from) : session.state.pieces);

  function putDown(cell) {
    const { letter, colour, from } = held;
    const others = notInHand();
    const cells = landing(shown.question, others, held, cell);
    if (!cells) {
      Session.say("warning no-room", t("editor.no_room"));
      return;
    }
    const isUnmoved =
      from && Grid.footprint(cells) === Grid.footprint(pieceAt(session.state.pieces, from).cells);
    hold(null);
    if (!isUnmoved) change([...others, { letter, colour, cells }]);
  }

  function press(cell, isRepeat) {
    const { question, pieces } = session.state;
    if (!isOnBoard(question, cell)) return;
    if (held) putDown(cell);
    else if (tool.isEraser) change(withoutPiece(pieces, cell));
    else if (isMovable(cell)) isRepeat || lift(cell);
    else if (pieceAt(pieces, cell)?.colour === tool.colour) change(withoutCell(pieces, cell));
    else change(withCell(question, pieces, cell, tool.colour));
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
      const drawn = () => (isOpen ? withCell(question, pieces, cell, tool.colour) : pieces);
      hasChanged =
        change(tool.isEraser ? withoutPiece(pieces, cell) : drawn(), { amends: hasChanged }) || hasChanged;
    }
    move(start);
    return { move, end() {} };
  }

  function preview(cell) {
    const cells = held && landing(shown.question, notInHand(), held, cell);
    return cells ? [Paint.piece(`ghost given-${held.colour}`, cells, held.letter)] : [];
  }

  function describe(cell) {
    const piece = pieceAt(shown.judged.pieces, cell);
    return piece ? `${piece.letter ?? "?"}, ${t(`editor.set_${piece.colour}`)}` : t("play.empty");
  }

  /** Returns whether the event was on a piece. The piece in hand keeps the way that it was turned. */
  function takeFromTray({ target }) {
    const { letter, colour } = target.dataset;
    if (!letter) return false;
    board.focus();
    const { shape } = PackingStock.setsOf(shown.question)[colour].get(letter);
    if (target.ariaPressed !== "true") hold({ letter, colour: Number(colour), cells: shape });
    return true;
  }

  /** The search keeps the reader's pieces. One undo takes back all that it found. */
  function completion(state, objective) {
    const instance = PackingText.instance(state, objective);
    if (!instance) throw new Error(t("editor.mend_first"));
    const own = state.pieces.filter((piece) => !piece.isFound);
    let hasChanged = false;
    function show(answer) {
      const found = PackingStock.piecesOf(state.question, answer?.placements)
        .filter(({ cells }) => !pieceAt(own, cells[0]))
        .map((piece) => ({ ...piece, isFound: true }));
      const options = { amends: hasChanged, isFromSolver: true };
      hasChanged = session.commit({ ...state, pieces: [...own, ...found] }, options) || hasChanged;
    }
    hold(null);
    return { instance, start: { placements: PackingStock.placementsOf(shown.judged.pieces) }, show };
  }

  for (const [colour, button] of document.querySelectorAll("[id^=draw-]").entries()) {
    button.addEventListener("click", () => button.hidden || choose({ isEraser: false, colour }));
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
  on("board", "keydown", ({ key }) => {
    if (key === "Delete" || key === "Backspace")
      change(withoutPiece(session.state.pieces, held?.from ?? board.cursor));
  });
  document.addEventListener("keydown", (event) => {
    const code = Session.shortcut(event) ?? "";
    const id = { KeyE: "erase", KeyR: "turn", KeyF: "flip" }[code] ?? `draw-${code.replace("Digit", "") - 1}`;
    if (code === "Escape") hold(null);
    else byId(id)?.click();
  });
  PackingSettings.attach(session);
  Exporting.attach(session, PackingText);
  Importing.attach(session, { ...PackingLink, ...PackingText });
  Solving.attach(session, {
    solve: (state) => completion(state, byId("objective").value),
    unique: (state) => completion(state, "unique"),
  });
  session.openAddress();
})();
