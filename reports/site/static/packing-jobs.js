/* global Page, PackingStock, PackingRules, PackingPosition, PackingQuestion, PackingChanges, PackingLink */
/* global Session, PackingText */
/* exported PackingJobs */
"use strict";

/** What the editor asks of the engines, by the id of each button. `letGo` empties the reader's hand. */
function PackingJobs(session, letGo) {
  function request(state) {
    const instance = PackingText.instance(state) ?? Page.refuse("editor.mend_first");
    const { pieces, isAnswer } = PackingRules.judge(state.question, state.pieces);
    letGo();
    return { instance, start: isAnswer ? { placements: PackingStock.placementsOf(pieces) } : undefined };
  }

  /** The search keeps the pieces that the instance gives. One undo takes back all that it found. */
  function completion(state, asked = state) {
    const fixed = PackingText.fixedPieces(state);
    let hasChanged = false;
    function show(answer) {
      if (!answer) return;
      const found = PackingStock.piecesOf(state.question, answer.placements)
        .filter(({ cells }) => !PackingPosition.pieceAt(fixed, cells[0]))
        .map((piece) => ({ ...piece, isFound: true }));
      const options = { amends: hasChanged, isFromSolver: true };
      hasChanged = session.commit({ ...state, pieces: [...fixed, ...found] }, options) || hasChanged;
    }
    return { ...request(asked), show };
  }

  const uniqueness = (state) =>
    completion(
      state,
      PackingChanges.applied(state, PackingChanges.asking(state.question, PackingChanges.UNIQUE)),
    );

  /** The layout stays on the board as the solution, under the clues that were chosen. */
  function choice(state) {
    const amounts = [...document.querySelectorAll("[data-clues]")].map((field) => [
      field.dataset.clues,
      field.value,
    ]);
    const job = { ...request(state), clues: Object.fromEntries(amounts.filter(([, amount]) => amount)) };
    if (!job.start) Page.refuse("setting.clues.no_layout");
    if (!Object.keys(job.clues).length) Page.refuse("setting.clues.no_kind");
    function show({ question: rules, is_unique: isUnique }) {
      if (!isUnique) return;
      const { title, text, language } = state.question;
      const question = PackingQuestion.read({ ...rules, stop_after: 2, title, text, language });
      const pieces = PackingLink.answered(question, job.start.placements);
      session.commit({ ...state, start: Session.OWN_RULES, question, pieces }, { isFromSolver: true });
    }
    return { ...job, show };
  }

  return { solve: (state) => completion(state), unique: uniqueness, choose: choice };
}
