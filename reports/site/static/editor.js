/* global Page, Grid, Paint, Board, Session */
/* global PackingRules, PackingFreedom, PackingPosition, PackingText, PackingView */
"use strict";

/** The packing editor: what each tool does to the position. */
(() => {
  const { t, byId, on } = Page;
  const { pieceAt, isOnBoard, withoutPiece, withoutCell, withCell, landing } = PackingPosition;

  let tool = { name: "draw", colour: 0 }; // or "erase", or "place" with a `letter` and `cells`
  let stroke = null; // what dragging does to the next cell
  let shown = null; // the question on the page, with its judged position and freedoms

  const board = new Board({ press, drag, preview, describe });
  const session = new Session({
    ...PackingText,
    cleared: (state) => ({ ...state, pieces: PackingRules.piecesOf(state.question.given ?? []) }),
    render,
  });

  function render({ question, pieces }) {
    if (question.pieces !== shown?.question.pieces) tool = { name: "draw", colour: 0 };
    const judged = PackingRules.judge(question, pieces);
    const freedoms = PackingRules.colours(question).map((colour) =>
      PackingFreedom.of(question, judged, colour),
    );
    shown = { question, judged, freedoms };
    PackingView.panel(question, judged, freedoms);
    choose(tool);
  }

  function choose(chosen) {
    const { question, judged, freedoms } = shown;
    if (chosen.colour >= question.sets) return;
    tool = chosen;
    const held = tool.name === "place" ? tool : null;
    const pressed = tool.name === "draw" ? `draw-${tool.colour}` : tool.name;
    for (const id of ["draw-0", "draw-1", "erase"]) byId(id).setAttribute("aria-pressed", id === pressed);
    byId("turn").disabled = !held || question.turns === "fixed";
    byId("flip").disabled = !held || question.turns !== "free";
    PackingView.trays(question, freedoms, held);
    const frame = Grid.box(Grid.cellsOf(question.board, () => true));
    board.show(frame, PackingView.picture(question, judged));
  }

  function change(pieces, options) {
    session.commit({ ...session.state, pieces }, options);
  }

  function press(cell) {
    const { question, pieces } = session.state;
    stroke = null;
    if (!isOnBoard(question, cell)) return;
    if (tool.name === "place") {
      place(cell);
      return;
    }
    const { colour } = tool;
    if (tool.name === "erase") stroke = withoutPiece;
    else if (pieceAt(pieces, cell)?.colour === colour) stroke = withoutCell;
    else stroke = (all, next) => (pieceAt(all, next) ? all : withCell(question, all, next, colour));
    const isRepainting = tool.name === "draw" && pieceAt(pieces, cell)?.colour === 1 - colour;
    change(stroke(isRepainting ? withoutCell(pieces, cell) : pieces, cell));
  }

  function drag(cell) {
    const { question, pieces } = session.state;
    if (stroke && isOnBoard(question, cell)) change(stroke(pieces, cell), { amends: true });
  }

  function place(cell) {
    const { question, pieces } = session.state;
    const { letter, colour } = tool;
    const cells = landing(question, pieces, tool.cells, cell);
    if (!cells) {
      Session.say([["warning no-room", t("editor.no_room")]]);
      return;
    }
    tool = { name: "draw", colour };
    change([...pieces, { letter, colour, cells }]);
  }

  function preview(cell) {
    const cells = tool.name === "place" && landing(shown.question, session.state.pieces, tool.cells, cell);
    return cells ? [Paint.piece(`ghost set-${tool.colour}`, cells, tool.letter)] : [];
  }

  function describe(cell) {
    const piece = pieceAt(shown.judged.pieces, cell);
    return piece ? `${piece.letter ?? "?"}, ${t(`editor.set_${piece.colour}`)}` : t("play.empty");
  }

  function resize() {
    const question = PackingText.resized(shown.question, `${byId("width").value}x${byId("height").value}`);
    const pieces = session.state.pieces.filter(
      ({ cells }) => question && cells.every((cell) => isOnBoard(question, cell)),
    );
    session.commit(question ? { ...session.state, question, pieces } : session.state, { amends: !question });
  }

  function limit() {
    const question = PackingText.limited(shown.question, byId("limit").value);
    session.commit({ ...session.state, question: question ?? shown.question }, { amends: !question });
  }

  for (const colour of [0, 1]) {
    on(`draw-${colour}`, "click", () => choose({ name: "draw", colour }));
    on(`tray-${colour}`, "click", ({ target }) => {
      const letter = target.closest("button")?.dataset.letter;
      if (!letter) return;
      choose({ name: "place", colour, letter, cells: Grid.cellsOf(shown.question.pieces[letter]) });
      byId("board").focus({ preventScroll: true });
    });
  }
  on("erase", "click", () => choose({ name: "erase" }));
  on("turn", "click", () => choose({ ...tool, cells: tool.cells.map(([x, y]) => [-y, x]) }));
  on("flip", "click", () => choose({ ...tool, cells: tool.cells.map(([x, y]) => [-x, y]) }));
  on("width", "change", resize);
  on("height", "change", resize);
  on("limit", "change", limit);
  on("board", "keydown", ({ key }) => {
    if (key === "Delete" || key === "Backspace") change(withoutPiece(session.state.pieces, board.cursor));
  });
  document.addEventListener("keydown", (event) => {
    const id = { Digit1: "draw-0", Digit2: "draw-1", KeyE: "erase", KeyR: "turn", KeyF: "flip" }[
      Session.shortcut(event)
    ];
    if (id) byId(id).click();
  });
  session.openAddress();
})();
