/* global Page, Grid, Paint, Board, Session, Exporting, Importing, Solving */
/* global CrossesRules, CrossesText, CrossesKnown */
"use strict";

/** The cross game: drawing a seed, and playing from it. */
(() => {
  const { t, byId, on } = Page;
  const SMALLEST_SIDE = 11;
  const ROOM = 1; // empty cells around the position, enough for any legal move

  let isDrawing = false;
  let frame = null;
  let legal = [];

  const board = new Board({ press: (cell) => (isDrawing ? toggleSeed(cell) : move(cell)), describe });
  const session = new Session({
    ...CrossesText,
    cleared: (state) => (isDrawing ? withSeed(state, []) : { ...state, moves: [], shown: null }),
    render,
  });

  /** The paper only grows during a game, so that cells stay where the hand expects them. */
  function paperFor(cells, before) {
    const { left, top, right, bottom, width, height } = Grid.box(cells.length ? cells : [[0, 0]]);
    const margin = (length) => (before ? ROOM : Math.max(ROOM, Math.ceil((SMALLEST_SIDE - length) / 2)));
    const corners = [
      [left - margin(width), top - margin(height)],
      [right + margin(width), bottom + margin(height)],
    ];
    return Grid.box(
      before ? [...corners, [before.left, before.top], [before.right, before.bottom]] : corners,
    );
  }

  /** Of the question, only what can be asked of any seed stays. */
  function withSeed({ question: { objective, symmetry } }, seed) {
    const question = objective === "order" ? CrossesText.USUAL : { objective, symmetry };
    return { start: "", question, seed, target: [], moves: [], shown: null };
  }

  const movesOnBoard = () => session.state.shown ?? session.state.moves;

  function render(state, isNew) {
    const cells = [...state.seed, ...movesOnBoard()];
    legal = CrossesRules.legalMoves(cells);
    frame = paperFor([...cells, ...state.target], isNew ? null : frame);
    byId("total").textContent = cells.length;
    byId("moves").textContent = movesOnBoard().length;
    byId("legal").textContent = legal.length;
    const { objective, symmetry } = state.question;
    byId("symmetry").hidden = symmetry === "none";
    byId("symmetry").textContent =
      symmetry === "none" ? "" : `${t(`terms.symmetry.${symmetry}`)} ${t("game.no_symmetry")}`;
    if (byId("solve"))
      byId("solve").textContent = t(objective.endsWith("-crosses") ? "game.continuation" : "solver.solve");
    byId("back").hidden = !state.shown;
    byId("board").classList.toggle("whole", state.shown !== null);
    CrossesKnown.show(state, !legal.length, (moves) => session.isSolving || showPlay(moves));
    draw();
    if (cells.length) board.follow(cells.at(-1));
  }

  /** Shows somebody else's play, or with null the reader's own again. The reader's game stays as it is. */
  function showPlay(shown) {
    const isNextImprovement = session.isSolving && session.state.shown;
    isDrawing = false;
    session.show({ ...session.state, shown }, true);
    if (!isNextImprovement) byId("board").scrollIntoView({ block: "nearest" });
  }

  /** `refused` is the move just tried, with its cell and the rules' judgement. */
  function draw(refused) {
    const { seed, target, moves: own } = session.state;
    const moves = movesOnBoard();
    const before = Grid.keys([...seed, ...moves.slice(0, -1)]);
    const lastRows = moves.length ? CrossesRules.judgeMove(before, moves.at(-1)).rows : [];
    const paint = (cell, index) => (own[index] && Grid.same(own[index], cell) ? "added" : "set-1 shown");
    byId("mode-play").setAttribute("aria-pressed", !isDrawing);
    byId("mode-seed").setAttribute("aria-pressed", isDrawing);
    board.show(frame, [
      Paint.paper(frame),
      refused ? Paint.bands("band refusal", refused.rows) : Paint.bands("band", lastRows),
      Paint.discs("target", 0.38, target),
      Paint.dots("legal", byId("hints").checked && !isDrawing ? legal : []),
      ...seed.map((cell) => Paint.stone("seed", cell)),
      ...moves.map((cell, index) => Paint.stone(paint(cell, index), cell, index + 1)),
      ...(refused?.rows.length ? [Paint.stone("refused", refused.cell)] : []),
    ]);
    Session.say(...message(refused));
  }

  function message(refused) {
    const { seed, target, moves, shown } = session.state;
    if (refused) return [`wrong ${refused.refusal}`, t(`game.refused.${refused.refusal}`, refused)];
    if (isDrawing) return ["fine", t("game.drawing")];
    if (shown) return ["fine showing", t("game.showing", { total: seed.length + shown.length })];
    if (!seed.length) return ["warning", t("game.no_seed")];
    if (target.length === moves.length && moves.length) return ["good complete", t("game.ordered")];
    if (target.length) return ["fine", t("game.order_them")];
    if (!legal.length) return ["good complete", t("game.complete", { total: seed.length + moves.length })];
    return ["fine", t("game.your_move")];
  }

  /** Which moves are legal depends on the crosses alone, so the position so far serves as the seed. */
  function continuation({ question, seed, target, moves }) {
    if (!seed.length) Page.refuse("game.no_seed");
    const position = [...seed, ...moves];
    const { left, top } = Grid.box([...position, ...target]);
    function show(answer) {
      const shown = answer?.moves.length ? [...moves, ...Grid.shifted(answer.moves, [left, top])] : null;
      if (!shown || CrossesText.isWithinLimits({ seed, moves: shown })) showPlay(shown);
      else draw({ refusal: "too_far", rows: [] });
    }
    return {
      instance: CrossesText.instance({ question, seed: position, target: Grid.without(target, moves) }),
      show,
    };
  }

  function commitIfItFits(state) {
    if (CrossesText.isWithinLimits(state)) session.commit(state);
    else draw({ refusal: "too_far", rows: [] });
  }

  function move(cell) {
    const { seed, target, moves, shown } = session.state;
    const judged = CrossesRules.judgeMove(Grid.keys([...seed, ...moves]), cell);
    if (shown) draw({ refusal: "not_yours", rows: [] });
    else if (judged.refusal) draw({ ...judged, cell });
    else if (target.length && Grid.without([cell], target).length) draw({ refusal: "not_wanted", rows: [] });
    else commitIfItFits({ ...session.state, moves: [...moves, cell] });
  }

  function toggleSeed(cell) {
    const { seed } = session.state;
    const others = seed.filter((own) => !Grid.same(own, cell));
    const toggled = others.length < seed.length ? others : [...seed, cell];
    commitIfItFits(withSeed(session.state, toggled));
  }

  function describe(cell) {
    const [{ seed }, moves] = [session.state, movesOnBoard()];
    const isHere = (other) => Grid.same(other, cell);
    if (seed.some(isHere)) return t("game.seed_cell");
    if (moves.some(isHere)) return t("game.move_cell", { number: moves.findIndex(isHere) + 1 });
    return t(legal.some(isHere) ? "game.legal_cell" : "play.empty");
  }

  for (const id of ["mode-play", "mode-seed"]) {
    on(id, "click", () => {
      isDrawing = id === "mode-seed";
      draw();
    });
  }
  on("hints", "change", () => draw());
  on("back", "click", () => showPlay(null));
  Exporting.attach(session, CrossesText);
  Importing.attach(session, CrossesText);
  Solving.attach(session, { solve: continuation });
  session.openAddress();
})();
