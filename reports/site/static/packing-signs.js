/* global Page, Grid, Paint, PackingStock, PackingSpace, PackingScore */
/* exported PackingSigns */
"use strict";

/** A question's clues as elements of the board: the marks of its conditions, its points and its symmetry. */
const PackingSigns = (() => {
  const LANE = 0.85; // the width of a row of counts beside the board, in cells
  const ORIGIN = [-0.5, -0.5]; // the cell whose middle is at (0, 0)
  const CELL_MARKS = ["cover", "keep_empty", "set_cover", "set_avoid", "piece_cover"];

  const paintOf = ({ setIndex }) => (setIndex === undefined ? "plain" : `set-${setIndex}`);
  const isOfLine = ({ mark, line }) => mark && line;

  /** The sets that have counts beside the board, outwards. A setter types into the first lane. */
  function lanesOf({ conditions }, isSetting) {
    const counted = conditions.map(({ condition }) => condition).filter(isOfLine);
    const sets = new Set([...(isSetting ? [-1] : []), ...counted.map(({ setIndex = -1 }) => setIndex)]);
    return [...sets].sort((one, other) => one - other);
  }

  /** It has the middle of its cell, and under a piece it shrinks into a corner. */
  function inCell(condition, isCovered) {
    const { mark, letter, cells } = condition;
    const [x, y] = Grid.shifted(cells, isCovered ? [0.77, 0.77] : [0.5, 0.5])[0];
    const transform = `translate(${x} ${y}) scale(${isCovered ? 0.45 : 1})`;
    const parts =
      mark === "set_avoid"
        ? [Page.svg("path", { d: "M-.2 -.2l.4 .4m0 -.4l-.4 .4" })]
        : [Paint.discs("disc", letter ? 0.34 : 0.25, [ORIGIN])];
    if (letter) parts.push(Paint.figures("name", 0.46 - 0.07 * letter.length, [[ORIGIN, letter]]));
    return Page.svg("g", { class: `sign ${mark} ${paintOf(condition)}`, transform }, parts);
  }

  /** Where a condition's number stands, and the radius of the disc behind it. */
  function spotOf({ mark, at, index, cells, setIndex }, { width, height }, lanes) {
    const out = LANE * lanes.indexOf(setIndex ?? -1);
    const besideLine = setIndex === undefined ? 0 : 0.36;
    if (mark === "row_counts") return [[width + out, index], besideLine];
    if (mark === "column_counts") return [[index, height + out], besideLine];
    if (mark !== "region_counts") return [at, mark === "ring_counts" ? 0.34 : 0.27];
    const first = cells.reduce((one, other) => (Grid.key(other) < Grid.key(one) ? other : one));
    return [[first[0] + 0.24, first[1] - 0.24], 0.22];
  }

  function count({ condition, holds, isFinal }, frame, lanes) {
    const { mark, cells, least, most } = condition;
    const [at, radius] = spotOf(condition, frame, lanes);
    const size = radius ? radius * (least === most ? 1.35 : 0.9) : 0.5;
    const state = holds ? "met" : isFinal ? "over" : "short";
    return Page.svg("g", { class: `sign ${mark} ${paintOf(condition)}` }, [
      ...(mark === "region_counts" ? [Paint.area("region", cells, 0.1)] : []),
      ...(radius ? [Paint.discs("disc", radius, [at])] : []),
      Paint.figures(`count ${state}`, size, [[at, PackingStock.rangeText(least, most)]]),
    ]);
  }

  /** A number has the middle of its cell, unless the cell is `crowded`. */
  function points(question, scored, crowded) {
    const open = Grid.without(scored, crowded);
    const text = ([x, y]) => `${question.points[y][x]}`.replace("-", "−");
    const inMiddle = (cell) => [cell, text(cell)];
    const inCorner = ([x, y]) => [[x - 0.36 + 0.08 * Math.min(text([x, y]).length, 4), y - 0.26], text([x, y])];
    return [
      Paint.figures("points", 0.42, open.map(inMiddle)),
      Paint.figures("points cornered", 0.27, Grid.without(scored, open).map(inCorner)),
    ];
  }

  function axis(question) {
    const { left, top, width, height } = Grid.box(PackingSpace.boardCells(question));
    const [x, y] = [left + width / 2, top + height / 2];
    const centre = `M${x - 0.16} ${y}l.16 -.16l.16 .16l-.16 .16Z`;
    const lines = {
      "left-right": `M${x} ${top}v${height}`,
      "top-bottom": `M${left} ${y}h${width}`,
      diagonal: `M${left} ${top}l${width} ${height}`,
    };
    const line = lines[question.symmetry];
    return question.symmetry ? [Page.svg("path", { class: line ? "axis" : "centre", d: line ?? centre })] : [];
  }

  /**
   * The elements that lie `under` the pieces and `over` them, the cells that are `marked` in their middles,
   * and the `room` that the counts need to the right and below, beyond a setter's boxes.
   */
  function of({ question, isSetting }, judged, frame) {
    const conditions = judged.conditions.map(({ condition }) => condition);
    const withMark = (...marks) => conditions.filter(({ mark }) => marks.includes(mark));
    const signed = withMark(...CELL_MARKS).filter(({ mark }) => mark !== "cover" || question.cover !== "all");
    const circled = [...signed.map(({ cells }) => cells[0]), ...withMark("ring_counts").map(({ at }) => at)];
    const covered = PackingSpace.coveredBy(judged.pieces);
    const coveredKeys = Grid.keys(covered);
    const hasPoints = ([x, y]) => question.points?.[y][x];
    const scored =
      "points" in PackingScore.weightsOf(question) ? PackingSpace.boardCells(question).filter(hasPoints) : [];
    const lanes = lanesOf(judged, isSetting);
    const counted = judged.conditions.filter(({ condition }) => condition.mark?.endsWith("_counts"));
    return {
      under: withMark("placed").map(({ piece }) =>
        Paint.piece(`wanted set-${piece.setIndex}`, piece.cells, piece.letter),
      ),
      over: [
        ...axis(question),
        ...signed.map((condition) => inCell(condition, coveredKeys.has(Grid.key(condition.cells[0])))),
        ...points(question, scored, [...covered, ...circled]),
        ...counted.map((verdict) => count(verdict, frame, lanes)),
      ],
      marked: [...scored, ...circled],
      room: LANE * (lanes.length - (isSetting ? 1 : 0)),
    };
  }

  return { of };
})();
