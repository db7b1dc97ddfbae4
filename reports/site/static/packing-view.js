/* global Page, Session, Numbers, PackingStock, PackingQuestion */
/* exported PackingView */
"use strict";

/** A judged position in words and figures: the meters, the message, the rules and the settings. */
const PackingView = (() => {
  const { t, byId, html } = Page;
  const CLUE_KEYS = ["copies", "keep_empty", "empty", "row_counts", "column_counts", "points", "given"];

  function meters(question, judged, freedoms) {
    const freedom = (colour) =>
      (freedoms.length <= 2 && judged.required ? freedoms[colour]?.s : null) ?? null;
    const readings = {
      placed: judged.wanted === Infinity ? judged.placed : `${judged.placed}/${judged.wanted}`,
      r: PackingStock.hasTwins(question) ? judged.r : null,
      score: judged.score,
      free: judged.free.length,
      "freedom-0": freedom(0),
      "freedom-1": freedom(1),
    };
    for (const [id, reading] of Object.entries(readings)) {
      byId(id).textContent = reading;
      byId(id).parentElement.hidden = reading === null;
      byId(id).classList.toggle("negative", id !== "score" && reading < 0);
    }
    const list = judged.pairs.map(({ letter, distance }) => `${letter}\u00a0${distance}`).join(", ");
    byId("distances").textContent = list && t("editor.distances", { list });
  }

  function mistakeText({ rule, cell, other, ...values }) {
    const [here, there] = [cell, other].map((place) => `(${place?.join(", ")})`);
    return t(`editor.mistake.${rule}`, { ...values, cell: here, other: there });
  }

  function deadEnd(freedoms) {
    const stuck = freedoms.flatMap(({ stuck }, colour) =>
      stuck.map((letter) => `${letter} (${t(`editor.set_${colour}`).toLowerCase()})`),
    );
    if (stuck.length) return t("editor.no_place", { letters: stuck.join(", ") });
    return freedoms.some(({ s }) => s < 0) ? t("editor.no_freedom") : null;
  }

  /** One message, so that it never crowds out the board. Every mistake is also marked there. */
  function message(judged, freedoms) {
    const [first, ...others] = judged.mistakes;
    const more = others.length ? ` ${t("editor.more_mistakes", { count: others.length })}` : "";
    if (first) return [`wrong ${first.rule}`, mistakeText(first) + more];
    if (judged.unfinished.length) return ["fine unfinished", t("editor.unfinished")];
    if (!judged.keepsGiven) return ["warning given", t("editor.given_moved")];
    if (judged.isAnswer && judged.placed === judged.wanted) return ["good solved", t("editor.solved")];
    if (judged.isAnswer && judged.placed) return ["good legal", t("editor.legal")];
    if (judged.hasRequired && judged.unmet.length) return ["fine unmet", mistakeText(judged.unmet[0])];
    return deadEnd(freedoms) ? ["warning dead-end", deadEnd(freedoms)] : ["fine", t("editor.fine")];
  }

  function* rules(question) {
    yield t(`terms.contact.${question.contact}`);
    yield t(`terms.turns.${question.turns}`);
    if (question.symmetry) yield t("terms.central");
    if (question.same_orientation) yield t("terms.same_orientation");
    if (question.r_at_least !== undefined) yield t("terms.r_at_least", { value: question.r_at_least });
    for (const [letter, range] of Object.entries(question.distances ?? {})) {
      yield t("terms.distance", { letter, range: [...new Set(range)].join("–") });
    }
    if (question.cover) yield t(question.cover === "all" ? "editor.rule.cover_all" : "editor.rule.cover");
    for (const key of CLUE_KEYS) if (question[key]) yield t(`editor.rule.${key}`);
    const terms = Object.entries(question.score ?? {}).map(
      ([term, weight]) => `${weight} × ${t(`editor.term.${term}`)}`,
    );
    if (terms.length) yield t("editor.rule.score", { sum: terms.join(" + ").replaceAll("+ -", "− ") });
  }

  /** For a new question only, since it overwrites whatever is being typed. */
  function settings(question) {
    Numbers.write("width", question.board[0].length);
    Numbers.write("height", question.board.length);
    Numbers.write("limit", question.r_at_most);
    byId("limit").parentElement.hidden = !PackingStock.hasTwins(question);
    byId("size").hidden = !PackingQuestion.isResizable(question);
    byId("fixed-size").hidden = PackingQuestion.isResizable(question);
    if (byId("unique")) byId("unique").hidden = !PackingQuestion.objectives(question).includes("count");
    const colours = PackingStock.colours(question);
    for (const [colour, button] of document.querySelectorAll("[id^=draw-]").entries()) {
      button.hidden = !colours.includes(colour);
    }
    byId("rules").replaceChildren(...[...rules(question)].map((rule) => html("li", {}, rule)));
  }

  function panel(question, judged, freedoms) {
    meters(question, judged, freedoms);
    Session.say(...message(judged, freedoms));
  }

  return { settings, panel };
})();
