/* global Page, Forms, Numbers, PackingStock, PackingScore, PackingQuestion, PackingChanges */
/* exported SettingForm */
"use strict";

/** A setter's fields for the board's size, the rules, the score and the words on the sheet. */
function SettingForm(session) {
  const { t, byId, on } = Page;
  const { limits, terms } = Page.data("catalogue");
  const change = (keys) => PackingChanges.commit(session, keys);
  /** Each is named by `data-rule`. A box sets the key to its value, and a list to the option chosen. */
  const ruleFields = [...document.querySelectorAll("[data-rule]")];

  function resize(changed) {
    const [width, height] = ["width", "height"].map((id) =>
      Numbers.read(id, { least: 1, most: limits.side }),
    );
    if (!width || !height) return;
    if (PackingQuestion.fits(width, height))
      change(PackingChanges.resized(session.state.question, width, height));
    else Numbers.complain(changed, t("editor.too_large", { cells: Page.number(limits.cells) }));
  }

  function weigh(term) {
    const weight = Numbers.read(`weight-${term}`, {
      least: -limits.weight,
      most: limits.weight,
      isOptional: true,
    });
    if (weight === undefined) return;
    const { question } = session.state;
    const weights = Object.entries({ ...question.score, [term]: weight }).filter(([, own]) => own);
    change(PackingChanges.scoring(question, Object.fromEntries(weights)));
  }

  /** Of a text in several languages, only the page's version changes. */
  function reword(key) {
    const [before, typed] = [session.state.question[key], byId(`set-${key}`).value.trim()];
    if (!Forms.isMapping(before)) return change({ [key]: typed || undefined });
    const versions = Object.entries({ ...before, [document.documentElement.lang]: typed }).filter(
      ([, text]) => text,
    );
    return change({ [key]: versions.length ? Object.fromEntries(versions) : undefined });
  }

  function fill(question) {
    const hasTwins = PackingStock.hasTwins(question);
    Numbers.write("width", question.board[0].length);
    Numbers.write("height", question.board.length);
    for (const field of ruleFields) {
      const value = question[field.dataset.rule];
      if (field.type === "checkbox") field.checked = value === field.value;
      else field.value = typeof value === "object" ? "own" : (value ?? "");
    }
    document.querySelector("#set-symmetry [value=central]").disabled = !hasTwins;
    for (const term of terms) {
      const isPossible =
        term === "piece_points" ? question.piece_points : hasTwins || !PackingScore.TWIN_TERMS.includes(term);
      Numbers.write(`weight-${term}`, question.score?.[term]);
      byId(`weight-${term}`).parentElement.hidden = !isPossible;
    }
    for (const key of ["title", "text"]) byId(`set-${key}`).value = Forms.inPageLanguage(question[key]);
  }

  for (const id of ["width", "height"]) on(id, "change", () => resize(id));
  for (const term of terms) on(`weight-${term}`, "change", () => weigh(term));
  for (const key of ["title", "text"]) on(`set-${key}`, "change", () => reword(key));
  for (const field of ruleFields) {
    const value = () => (field.type !== "checkbox" || field.checked ? field.value : "");
    field.addEventListener("change", () => change({ [field.dataset.rule]: value() || undefined }));
  }

  return { fill };
}
