/* global Page, Session, Numbers, PackingQuestion, PackingPosition */
/* exported PackingSettings */
"use strict";

/** The fields that change the question: the board's size, and the limit on r. */
const PackingSettings = (() => {
  const { t, on } = Page;
  const { limits } = Page.data("catalogue");

  function resize(session, changed) {
    const [width, height] = ["width", "height"].map((id) =>
      Numbers.read(id, { least: 1, most: limits.side }),
    );
    const before = session.state;
    const size = `${width}x${height}`;
    if (!width || !height || size === PackingQuestion.sizeOf(before.question)) return;
    const question = PackingQuestion.resized(before.question, size);
    if (!question) {
      Numbers.complain(changed, t("editor.too_large", { cells: Page.number(limits.cells) }));
      return;
    }
    const pieces = before.pieces.filter(({ cells }) =>
      cells.every((cell) => PackingPosition.isOnBoard(question, cell)),
    );
    session.commit({ ...before, question, pieces });
    const count = before.pieces.length - pieces.length;
    const losses = [
      ...(count ? [t("editor.pieces_lost", { count })] : []),
      ...(before.question.board.join("").includes(".") ? [t("editor.holes_lost")] : []),
    ];
    if (losses.length) Session.say("warning lost", [...losses, t("editor.undo_hint")].join(" "));
  }

  function limit(session) {
    const typed = Numbers.read("limit", { least: 0, most: 1e9, isOptional: true });
    if (typed === undefined) return;
    session.commit({ ...session.state, question: PackingQuestion.limited(session.state.question, typed) });
  }

  function attach(session) {
    for (const id of ["width", "height"]) on(id, "change", () => resize(session, id));
    on("limit", "change", () => limit(session));
  }

  return { attach };
})();
