/* global Page, Grid, Session, PackingPosition, PackingChanges, PackingView, PackingPicture */
/* global SettingEntry, SettingForm, SettingStock */
/* exported Setting */
"use strict";

/** The editor's mode for setting: what each tool does to the puzzle. It gives the board's handlers. */
function Setting(session, board) {
  const { t, byId, on } = Page;
  const { isOnBoard, pieceAt } = PackingPosition;
  const toolButtons = [...document.querySelectorAll("[data-tool]")];

  let tool = "board"; // the first three tools are named after the keys that they mark
  let sketch = []; // the cells of the shape that is being drawn
  let judged = null;

  const entry = SettingEntry(session, board);
  const form = SettingForm(session);
  const stock = SettingStock(session, () => choose("shape"));

  function render(state, newlyJudged) {
    judged = newlyJudged;
    sketch = sketch.filter(isInFrame);
    draw();
  }

  function draw() {
    const [kind, text] = PackingView.message(session.state.question, judged, []);
    for (const button of toolButtons) button.ariaPressed = button.dataset.tool === tool;
    byId("sketching").hidden = tool !== "shape";
    byId("add-shape").disabled = !sketch.length;
    PackingPicture.show(board, session.state, judged, { sketch });
    if (kind.startsWith("wrong") && tool !== "shape") Session.say(kind, text);
    else Session.say("fine hint", t(`setting.hint.${tool}`));
  }

  function choose(chosen) {
    [tool, sketch] = [chosen, []];
    draw();
  }

  const isInFrame = ([x, y]) => session.state.question.board[y]?.[x] !== undefined;
  const isSketched = (cell) => sketch.some((own) => Grid.same(own, cell));

  /** A gesture that makes each cell it passes like the first one has become. One undo takes it all back. */
  function stroke(start) {
    const isIn = !(tool === "shape"
      ? isSketched(start)
      : PackingChanges.isMarked(session.state.question, tool, start));
    let hasChanged = false;
    function move(cell) {
      const { question } = session.state;
      if (tool === "shape" && isInFrame(cell)) {
        sketch = [...Grid.without(sketch, [cell]), ...(isIn ? [cell] : [])];
        draw();
      } else if (tool === "board" ? isInFrame(cell) : isOnBoard(question, cell)) {
        const keys = PackingChanges.marking(question, tool, cell, isIn);
        hasChanged = PackingChanges.commit(session, keys, { amends: hasChanged }) || hasChanged;
      }
    }
    move(start);
    return { move, end() {} };
  }

  const takesNumber = (cell) => entry.takes(cell) && (tool === "points" || !isInFrame(cell));
  const isStroked = (cell) => isInFrame(cell) && tool !== "points" && tool !== "given";

  function give(cell) {
    const piece = pieceAt(judged.pieces, cell);
    if (piece?.letter) PackingChanges.commit(session, PackingChanges.giving(session.state.question, piece));
  }

  function press(cell) {
    if (takesNumber(cell)) entry.open(cell);
    else if (isStroked(cell)) stroke(cell);
    else if (tool === "given") give(cell);
  }

  /** The focus moves to the field before the key is typed, so it lands there. */
  function keyDown({ key, ctrlKey, metaKey }) {
    if (ctrlKey || metaKey || !takesNumber(board.cursor)) return;
    if (/^[\d-]$|^Delete$|^Backspace$/.test(key)) entry.open(board.cursor);
  }

  /** For screen readers: the clues of a cell, or the count beside a line. */
  function describe(cell) {
    const { question } = session.state;
    const marks = ["cover", "keep_empty"].filter((key) => PackingChanges.isMarked(question, key, cell));
    const isHole = isInFrame(cell) && !isOnBoard(question, cell);
    return [...marks.map((key) => t(`key.${key}`)), isHole && t("key.hole"), entry.describe(cell)]
      .filter(Boolean)
      .join(", ");
  }

  function fill(question) {
    form.fill(question);
    stock.fill(question);
  }

  for (const button of toolButtons) button.addEventListener("click", () => choose(button.dataset.tool));
  on("add-shape", "click", () => {
    const cells = sketch;
    sketch = [];
    board.focus();
    stock.add(cells);
  });
  on("remove-clues", "click", () =>
    PackingChanges.commit(session, PackingChanges.withoutClues(session.state.question)),
  );

  const startDrag = (cell) => (isStroked(cell) ? stroke(cell) : null);
  return { fill, render, press, startDrag, keyDown, describe, letGo: () => choose(tool) };
}
