/* global Page, Board, Session, Numbers, Exporting, Importing, Solving, Playing, Setting */
/* global PackingStock, PackingRules, PackingPosition, PackingChanges, PackingLink, PackingText, PackingView */
/* global PackingJobs */
"use strict";

/** The packing editor: it joins the two modes, playing and setting, to one board and one history. */
(() => {
  const { t, byId, on } = Page;
  let shown = null; // the state on the page, with its `judged` position

  const session = new Session({
    ...PackingLink,
    objectives,
    asking: (state, objective) =>
      PackingChanges.applied(state, PackingChanges.asking(state.question, objective)),
    cleared: (state) => ({ ...state, pieces: PackingStock.givenPieces(state.question) }),
    render,
  });
  const mode = () => (session.state.isSetting ? setting : playing);
  const board = new Board({
    press: (cell, isRepeat) => mode().press(cell, isRepeat),
    startDrag: (cell) => mode().startDrag(cell),
    isMovable: (cell) => mode() === playing && playing.isMovable(cell),
    preview: (cell) => (mode() === playing ? playing.preview(cell) : []),
    describe,
  });
  const playing = Playing(session, board);
  const setting = Setting(session, board);

  function objectives(state) {
    return PackingChanges.objectives(state).map((objective) => [
      objective,
      t(objective === PackingChanges.UNIQUE ? "editor.unique" : `objective.packing.${objective}.name`),
      objective === PackingChanges.objectiveOf(state.question),
    ]);
  }

  /** For a new question or mode only, since it overwrites whatever is being typed. */
  function showQuestion({ question, isSetting }) {
    for (const part of document.querySelectorAll("[data-mode]")) {
      part.hidden = part.dataset.mode !== (isSetting ? "set" : "play");
    }
    byId("mode-play").ariaPressed = !isSetting;
    byId("mode-set").ariaPressed = isSetting;
    Numbers.write("limit", question.r_at_most);
    byId("limit").parentElement.hidden = !PackingStock.hasTwins(question);
    if (byId("unique")) byId("unique").hidden = PackingStock.leavesPiecesOut(question);
    PackingView.rules(question);
    setting.fill(question);
  }

  function render(state, isNew) {
    if (state.question !== shown?.question || state.isSetting !== shown.isSetting) showQuestion(state);
    shown = { ...state, judged: PackingRules.judge(state.question, state.pieces) };
    mode().render(state, shown.judged, isNew);
  }

  function describe(cell) {
    const piece = PackingPosition.pieceAt(shown.judged.pieces, cell);
    const onIt = piece && `${piece.letter ?? "?"}, ${t(`editor.set_${piece.setIndex}`)}`;
    return [onIt, setting.describe(cell)].filter(Boolean).join(", ") || t("play.empty");
  }

  function limit() {
    const typed = Numbers.read("limit", { least: 0, most: 1e9, isOptional: true });
    if (typed !== undefined) PackingChanges.commit(session, { r_at_most: typed ?? undefined });
  }

  on("mode-play", "click", () => session.commit({ ...session.state, isSetting: false }));
  on("mode-set", "click", () =>
    PackingChanges.commit(session, {}, { state: { ...session.state, isSetting: true } }),
  );
  on("limit", "change", limit);
  on("board", "keydown", (event) => mode().keyDown(event));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && mode().letGo());
  Exporting.attach(session, PackingText);
  Importing.attach(session, { ...PackingLink, ...PackingText });
  Solving.attach(
    session,
    PackingJobs(session, () => mode().letGo()),
  );
  session.openAddress();
})();
