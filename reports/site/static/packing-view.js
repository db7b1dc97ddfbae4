/* global Page, Grid, Paint, PackingStock, PackingScore, PackingWords */
/* exported PackingView */
"use strict";

/** A judged position in words and figures: the meters, the message and the rules. */
const PackingView = (() => {
  const { t, byId, html } = Page;

  function meters(question, { placed, required, wanted, measures, pairs }, freedoms) {
    const weights = PackingScore.weightsOf(question);
    const freedom = (setIndex) => (freedoms.length <= 2 && required ? freedoms[setIndex]?.s : null) ?? null;
    const readings = {
      placed: wanted === Infinity ? placed : `${placed}/${wanted}`,
      r: PackingStock.hasTwins(question) ? measures.r : null,
      score: PackingStock.measureOf(question) === "score" ? measures.score : null,
      enclosed: "enclosed" in weights ? measures.enclosed : null,
      free: "enclosed" in weights ? null : measures.free_region,
      "freedom-0": freedom(0),
      "freedom-1": freedom(1),
    };
    for (const [id, reading] of Object.entries(readings)) {
      byId(id).textContent = reading;
      byId(id).parentElement.hidden = reading === null;
      byId(id).classList.toggle("negative", id !== "score" && reading < 0);
    }
    const list = pairs.map(({ letter, distance }) => `${letter}\u00a0${distance}`).join(", ");
    byId("distances").textContent = list && t("editor.distances", { list });
  }

  function deadEnd(freedoms) {
    const stuck = freedoms.flatMap(({ stuck }, setIndex) =>
      stuck.map((letter) => `${letter} (${t(`editor.set_${setIndex}`).toLowerCase()})`),
    );
    if (stuck.length) return t("editor.no_place", { letters: stuck.join(", ") });
    return freedoms.some(({ s }) => s < 0) ? t("editor.no_freedom") : null;
  }

  /** The mistake that the message explains, or else the rule that is all that keeps a layout from being legal. */
  function pointedAt({ mistakes, unfinished, keepsGiven, hasRequired, placed, unmet }) {
    return mistakes[0] ?? (placed && hasRequired && keepsGiven && !unfinished.length ? unmet[0] : undefined);
  }

  /** The kind and text of one message, so that it never crowds out the board. Every mistake is marked there. */
  function message(question, judged, freedoms) {
    const { mistakes, placed, value } = judged;
    const pointed = pointedAt(judged);
    const more = mistakes.length > 1 ? ` ${t("editor.more_mistakes", { count: mistakes.length - 1 })}` : "";
    if (pointed)
      return [mistakes.length ? `wrong ${pointed.rule}` : "fine unmet", PackingWords.mistake(pointed) + more];
    if (judged.unfinished.length) return ["fine unfinished", t("editor.unfinished")];
    if (!judged.keepsGiven) return ["warning given", t("editor.given_moved")];
    if (judged.isAnswer && placed) {
      const verdict = placed === judged.wanted ? "solved" : "legal";
      const worth =
        value === null ? "" : ` ${t(`objective.packing.${question.objective}.value`, { value })}.`;
      return [`good ${verdict}`, t(`editor.${verdict}`) + worth];
    }
    return deadEnd(freedoms) ? ["warning dead-end", deadEnd(freedoms)] : ["fine", t("editor.fine")];
  }

  function rules(question) {
    const { blocks } = question;
    const shapes = typeof blocks === "object" ? Object.values(blocks).map((rows) => Grid.cellsOf(rows)) : [];
    const side = Math.max(...shapes.flat(2)) + 1;
    byId("rules").replaceChildren(...PackingWords.rules(question).map((rule) => html("li", {}, rule)));
    byId("blocked").replaceChildren(...shapes.map((shape) => Paint.thumbnail(shape, side)));
  }

  return { meters, pointedAt, message, rules };
})();
