/* global Page, Grid, CrossesRules */
/* exported CrossesKnown */
"use strict";

/** The best known plays of a seed, however it is turned, beside the reader's own. */
const CrossesKnown = (() => {
  const { t, html } = Page;
  const { starts } = Page.data("catalogue");
  const SIGNS = { most: 1, fewest: -1 };

  function bestPlays(seed) {
    const plays = starts.flatMap(({ question, known, answer }) => {
      const moved = known && CrossesRules.motionOnto(Grid.cellsOf(question.seed), seed);
      return moved ? [{ ...known, moves: moved(answer ?? []) }] : [];
    });
    return Object.entries(SIGNS).flatMap(([goal, sign]) =>
      plays
        .filter((play) => play.goal === goal)
        .sort((one, other) => sign * (other.size - one.size) || other.proven - one.proven)
        .slice(0, 1),
    );
  }

  /** A small position counts only once it is complete. */
  function comparison({ goal, size }, total, isComplete) {
    const lead = SIGNS[goal] * (total - size);
    if (goal === "most" && lead < 0) return t("game.short_of", { gap: -lead });
    if (goal === "fewest" && (lead < 0 || !isComplete)) return "";
    return t(lead ? "game.beaten" : "game.equalled");
  }

  /** Only the reader's own play is compared. `replay(moves)` is called when the reader asks to see another. */
  function show({ seed, moves, shown }, isComplete, replay) {
    const lines = bestPlays(seed).map((play) => {
      const button = html("button", { type: "button" }, t("game.show"));
      button.addEventListener("click", () => replay(play.moves));
      const remarks = [
        t(play.proven ? "game.proven" : "game.unproven"),
        shown ? "" : comparison(play, seed.length + moves.length, isComplete),
      ];
      const text = html(
        "span",
        {},
        html("strong", {}, t(`game.${play.goal}`, play)),
        html("small", {}, remarks.join(" ")),
      );
      return html("p", { class: `known ${play.goal}` }, text, button);
    });
    Page.byId("known").replaceChildren(...(lines.length ? lines : [html("p", {}, t("game.unknown_seed"))]));
  }

  return { show };
})();
