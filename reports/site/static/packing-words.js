/* global Page, Grid, PackingStock, PackingScore, PackingConditions */
/* exported PackingWords */
"use strict";

/** A question's rules and a position's mistakes as sentences. */
const PackingWords = (() => {
  const { t } = Page;
  const LONGEST_MESSAGE = 160; // characters of a condition; the list of rules has more room
  const LONGEST_RULE = 1000;
  const MOST_CONDITIONS_LISTED = 200;

  const cellText = (cell) => `(${cell?.join(",\u00a0")})`;
  const cellsText = (cells) => cells.map(cellText).join(", ");

  function whoText(letter, setIndex) {
    const [plain, ofSet] = letter ? ["piece", "piece_of_set"] : ["layout", "set"];
    return t(`condition.${setIndex === undefined ? plain : ofSet}`, { name: letter, number: setIndex + 1 });
  }

  function whereText({ cells, line, index }) {
    if (line) return t(`condition.${line}`, { number: index });
    const { left, top, right, bottom, width, height } = Grid.box(cells);
    return cells.length > 3 && cells.length === width * height
      ? t("condition.block", { first: cellText([left, top]), last: cellText([right, bottom]) })
      : t("condition.cells", { cells: cellsText(cells) });
  }

  function countText(condition) {
    const { cells, least, most, letter, setIndex } = condition;
    const amount =
      least === most ? "exactly" : !least ? "at_most" : most >= cells.length ? "at_least" : "between";
    const [none, all] = cells.length === 1 ? ["avoids_cell", "covers_cell"] : ["covers_none", "covers_all"];
    return t(`condition.${most === 0 ? none : least === cells.length ? all : "covers"}`, {
      who: whoText(letter, setIndex),
      amount: t(`amount.${amount}`, condition),
      where: whereText(condition),
      cell: cellText(cells[0]),
    });
  }

  /** In parts, so that a reader of the beginning need not wait for a condition of thousands. */
  function* phrases(condition, isNested) {
    const { kind, parts, piece, cells } = condition;
    if (kind === "count") yield countText(condition);
    if (kind === "placed")
      yield t("condition.placed", { who: whoText(piece.letter, piece.setIndex), cells: cellsText(cells) });
    if (!parts) return;
    if (isNested) yield "[";
    if (kind === "not") yield t("condition.not", { what: "" });
    if (!parts.length) yield t(kind === "all" ? "condition.always" : "condition.never");
    for (const [index, part] of parts.entries()) {
      if (index) yield t(kind === "all" ? "condition.and" : "condition.or");
      yield* phrases(part, true);
    }
    if (isNested) yield "]";
  }

  function conditionText(condition, longest) {
    let text = "";
    for (const phrase of phrases(condition, false)) {
      text += phrase;
      if (text.length > longest) return `${text.slice(0, longest)}…`;
    }
    return `${text}.`;
  }

  function mistake({ rule, cell, other, condition, ...values }) {
    const facts = { ...values, cell: cellText(cell), other: cellText(other) };
    if (!condition) return t(`editor.mistake.${rule}`, facts);
    const wanted = PackingStock.rangeText(condition.least, condition.most);
    const text = t(`editor.mistake.${rule}`, {
      ...condition,
      ...facts,
      wanted,
      text: conditionText(condition, LONGEST_MESSAGE),
    });
    return rule === "condition" && "count" in values
      ? `${text} ${t("editor.mistake.count_now", values)}`
      : text;
  }

  function* conditionRules(question) {
    const conditions = PackingConditions.of(question);
    const marks = new Set(conditions.map(({ mark }) => mark).filter(Boolean));
    if (question.cover === "all") yield marks.delete("cover") && t("terms.cover_all");
    if (conditions.some(({ mark, setIndex }) => mark?.endsWith("_counts") && setIndex !== undefined))
      marks.add("set_counts");
    for (const mark of marks) yield t(mark === "placed" ? "editor.rule.placed" : `terms.${mark}`);
    const worded = conditions.filter(({ mark, number }) => !mark && number);
    for (const condition of worded.slice(0, MOST_CONDITIONS_LISTED)) {
      yield t("editor.rule.condition", { ...condition, text: conditionText(condition, LONGEST_RULE) });
    }
    const count = worded.length - MOST_CONDITIONS_LISTED;
    if (count > 0) yield t("editor.rule.more_conditions", { count: Page.number(count) });
  }

  function* twinRules(question) {
    if (question.symmetry === "central") yield t("terms.central");
    if (question.same_orientation) yield t("terms.same_orientation");
    if (question.r_at_least !== undefined) yield t("terms.r_at_least", { value: question.r_at_least });
    for (const [letter, range] of Object.entries(question.distances ?? {})) {
      yield t("terms.distance", { letter, range: PackingStock.rangeText(...range) });
    }
  }

  function* scoreRules(question) {
    const weights = PackingScore.weightsOf(question);
    if ("enclosed" in weights) yield t("definition.enclosed");
    if (PackingStock.measureOf(question) !== "score") return;
    const terms = Object.entries(weights).map(([term, weight]) => `${weight} × ${t(`score.${term}`)}`);
    yield t("terms.score", { formula: terms.join(" + ").replaceAll("+ -", "− ").replace(/^-/, "−") });
    if (question.points) yield t("terms.points");
    const worth = Object.entries(question.piece_points ?? {}).map((pair) => pair.join("\u00a0"));
    if (worth.length) yield t("editor.rule.piece_points", { list: worth.join(", ") });
  }

  function* allRules(question) {
    const { objective, contact, turns, symmetry, blocks } = question;
    if (PackingStock.measureOf(question)) yield t(`objective.packing.${objective}.task`);
    yield t(
      `terms.${PackingStock.setsOf(question).length > 1 ? "contact" : "contact_in_one_set"}.${contact}`,
    );
    yield t(`terms.turns.${turns}`);
    if (question.copies) yield t("editor.rule.copies");
    if (question.given) yield t("editor.rule.given");
    if (symmetry && symmetry !== "central")
      yield t("terms.symmetric", { motion: t(`terms.motion.${symmetry}`) });
    if (question.empty) yield t("terms.empty.connected");
    if (question.covered) yield t("terms.covered.connected");
    if (blocks) yield blocks === "rest" ? t("terms.blocks_rest") : t("editor.rule.blocks");
    yield* twinRules(question);
    yield* scoreRules(question);
    yield* conditionRules(question);
  }

  const rules = (question) => [...allRules(question)].filter(Boolean);

  return { mistake, rules };
})();
