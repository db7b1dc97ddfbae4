/* global Page */
/* exported SolvingView */
"use strict";

/** A run in words and figures: its outcome, its bounds with their evidence, and the beam's layers. */
const SolvingView = (() => {
  const { t, byId, html, number } = Page;
  const LAYER_COLUMNS = ["pieces", "rated", "dead", "merged", "kept"];

  function valueText({ instance, value, found }) {
    if (found !== null) return t("solver.found_so_far", { found: number(BigInt(found)) });
    return value === null
      ? ""
      : `${t(`objective.${instance.puzzle}.${instance.objective}.value`, { value })}.`;
  }

  /** The kind of message, and its text. Only what the result shows is claimed. */
  function outcome(result) {
    const { instance, status, count, found, value } = result;
    if (status === "infeasible" || count === "0") return ["warning impossible", t("solver.impossible")];
    if (instance.stop_after === 2) {
      if (count === "1") return ["good unique", t("solver.unique")];
      return found > 1 ? ["warning several", t("solver.several")] : ["warning open", t("solver.undecided")];
    }
    if (count !== null) return ["good counted", t("solver.counted", { count: number(BigInt(count)) })];
    if (found !== null) return ["warning open", `${valueText(result)} ${t("solver.uncounted")}`];
    if (status === "unknown") return ["warning open", t("solver.nothing")];
    if (value === null) return ["good settled", t("solver.found")];
    const [kind, key] = status === "optimal" ? ["good settled", "best"] : ["fine open", "best_so_far"];
    return [kind, `${valueText(result)} ${t(`solver.${key}`)}`];
  }

  function choiceOutcome(chosen) {
    if (!chosen?.is_unique) return ["warning open", t("setting.clues.unfinished")];
    return chosen.is_minimal
      ? ["good unique", t("setting.clues.minimal", chosen)]
      : ["fine unique", t("setting.clues.enough", chosen)];
  }

  function headline({ job, refusal, error, result, chosen }, isRunning) {
    if (refusal) return ["warning refused", refusal];
    if (error ?? result?.error) return ["wrong failed", t("solver.failed", { cause: error ?? result.error })];
    if (isRunning) return ["fine running", `${t("solver.running")} ${result ? valueText(result) : ""}`];
    if (job.clues) return choiceOutcome(chosen);
    return result ? outcome(result) : ["warning open", t("solver.nothing")];
  }

  function figures(result) {
    const figure = (label, text, remark = "") =>
      html("div", {}, html("dt", {}, t(label)), html("dd", {}, text, html("small", {}, remark)));
    const evidence = (side) => t(`evidence.${result.evidence[side].kind}.short`);
    const isBounded = (side) => result[side] !== null && result.found === null;
    const bounds = ["lower", "upper"].filter(isBounded);
    const isClaim = result.status === "infeasible" || result.count !== null;
    return [
      ...bounds.map((side) => figure(`run.${side}`, number(result[side]), evidence(side))),
      ...(isClaim ? [figure("run.evidence", "", evidence("upper"))] : []),
      figure("run.seconds", number(Math.round(result.seconds * 10) / 10)),
      figure("run.positions", number(result.positions)),
    ];
  }

  function remarks({ result, notice, wasStopped }, isRunning) {
    if (isRunning) return [result?.is_compiling ? t("solver.compiling") : !result?.positions && notice];
    const ending = result?.stopped_by ?? (wasStopped && "interrupted");
    const isCutShort = ending && !["settled", "stop_after", "error"].includes(ending);
    return [isCutShort && t(`stopped.${ending}`), result?.reason, result?.limits, result?.notes];
  }

  function show(run, isRunning) {
    const { result } = run;
    const [kind, text] = headline(run, isRunning);
    const layers = result?.layers_so_far ?? result?.layers ?? [];
    const row = (layer) =>
      html(
        "tr",
        {},
        LAYER_COLUMNS.map((column) => html("td", {}, number(layer[column]))),
      );
    setHidden(false);
    byId("outcome").className = kind;
    // Screen readers repeat the text each time that it is set.
    if (byId("outcome").textContent !== text) byId("outcome").textContent = text;
    byId("other").hidden = isRunning || !(result?.answers.length > 1);
    byId("figures").hidden = !result;
    byId("figures").replaceChildren(...(result ? figures(result) : []));
    byId("remarks").textContent = remarks(run, isRunning).flat().filter(Boolean).join(" ");
    byId("layers").hidden = !layers.length;
    byId("layers").tBodies[0].replaceChildren(...layers.map(row));
  }

  function setHidden(isHidden) {
    for (const id of ["outcome-box", "run"]) byId(id).hidden = isHidden;
  }

  return { show, hide: () => setHidden(true) };
})();
