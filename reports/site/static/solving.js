/* global Page, Server, SolvingView */
/* exported Solving */
"use strict";

/**
 * The buttons that run the engines, on a page that has a server. Each button's id names a function that
 * takes the state and gives a job, or refuses. A job has:
 *
 *   instance, start, clues  what the server gets
 *   show(found)             puts an answer on the board, which is undefined while there is none; with `clues`,
 *                           it gets the outcome of their choice
 */
const Solving = (() => {
  const { t, byId, on } = Page;

  function attach(session, jobs) {
    if (!Server.isThere) return;
    let run = null; // the job, with all that the server has said of it: {result, chosen, notice, error}
    let stop = null;
    let isShowingAnswer = false;

    function setSolving(isSolving) {
      const hadFocus = document.activeElement.matches("#stop, [data-idle], [data-idle] button");
      session.setSolving(isSolving);
      for (const control of document.querySelectorAll("[data-idle]")) control.disabled = isSolving;
      byId("stop").disabled = !isSolving;
      if (hadFocus) byId(isSolving ? "stop" : "solve").focus({ preventScroll: true });
    }

    function showAnswer() {
      const answer = run.chosen ?? run.result?.answers[run.answerNumber];
      if (JSON.stringify(answer) === run.answerShown) return;
      run.answerShown = JSON.stringify(answer);
      isShowingAnswer = true;
      run.job.show(answer);
      isShowingAnswer = false;
    }

    function hear(message) {
      Object.assign(run, message);
      if (message.result ?? message.chosen) showAnswer();
      SolvingView.show(run, true);
    }

    function end() {
      const isComplete = run.result?.stopped_by || run.chosen || run.error;
      if (run.wasStopped) run.error = null;
      else if (!isComplete) run.error = t("solver.no_server");
      setSolving(false);
      SolvingView.show(run, false);
    }

    function start(jobFor) {
      try {
        const job = jobFor(session.state);
        stop = Server.solve(job, hear, end);
        run = { job, answerNumber: 0, answerShown: null };
        setSolving(true);
      } catch (error) {
        if (!(error instanceof Page.Refusal)) throw error;
        run = { refusal: error.message };
      }
      SolvingView.show(run, session.isSolving);
    }

    for (const [id, jobFor] of Object.entries(jobs)) on(id, "click", () => start(jobFor));
    on("stop", "click", () => {
      run.wasStopped = true;
      stop();
    });
    on("other", "click", () => {
      run.answerNumber = 1 - run.answerNumber;
      showAnswer();
    });
    // What was found says nothing about another position, or another question.
    session.addEventListener("change", () => isShowingAnswer || SolvingView.hide());
  }

  return { attach };
})();
