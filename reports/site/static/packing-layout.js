/* global Page, Grid, PackingStock */
/* exported PackingLayout */
"use strict";

/** A pasted layout: a letter in each cell, or labels such as `D:2#3` (name, set, copy) as `solve` prints. */
const PackingLayout = (() => {
  const [CYRILLIC, LATIN] = ["АВЕІКМНОРСТУХаеіорсух", "ABEIKMHOPCTYXaeiopcyx"];
  const LABEL = /^([\p{L}\p{N}]+)(?::([1-8]))?(?:#\d+)?$/u;

  function cleaned(mark) {
    if (mark === "_" || mark === "0") return ".";
    return LATIN[[...CYRILLIC].indexOf(mark)] ?? mark;
  }

  /** A line's cells, or null if it cannot be a row. */
  function rowIn(line) {
    const words = line
      .replaceAll("…", "...")
      .split(/[\s>]+/)
      .filter(Boolean);
    const isSpaced = words.length !== 1 || /[:#]/.test(line);
    const row = (isSpaced ? words : [...words[0]]).map(cleaned);
    return row.length && row.every((mark) => mark === "." || LABEL.test(mark)) ? row : null;
  }

  /** The first of the longest runs of lines that could be rows of one layout. */
  function gridIn(text) {
    const runs = [[]];
    for (const row of text.split(/\r\n?|\n/).map(rowIn)) {
      if (!row) runs.push([]);
      else if (row.length === runs.at(-1)[0]?.length) runs.at(-1).push(row);
      else runs.push([row]);
    }
    return runs.reduce((longest, run) => (run.length > longest.length ? run : longest));
  }

  function labelled(rows) {
    const labels = [...new Set(rows.flat())].filter((label) => label !== ".");
    return labels.map((label) => {
      const [, letter, set = 1] = LABEL.exec(label);
      return { letter, setIndex: set - 1, cells: Grid.cellsOf(rows, (other) => other === label) };
    });
  }

  /** Copies that touch cannot share a letter, so there any label will do, and a piece's shape names it. */
  function piecesIn(question, rows) {
    const sets = PackingStock.setsOf(question);
    const isLettered = rows.flat().every((mark) => mark.length === 1);
    const pieces = isLettered
      ? PackingStock.piecesOf(
          question,
          rows.map((row) => row.join("")),
        )
      : labelled(rows);
    const stranger = pieces.find(({ setIndex, letter }) => !sets[setIndex]?.has(letter));
    if (question.copies && (stranger || PackingStock.named(question, pieces).some(({ letter }) => !letter))) {
      return pieces.flatMap(({ setIndex, cells }) =>
        Grid.regions(cells).map((part) => ({ setIndex: Math.min(setIndex, sets.length - 1), cells: part })),
      );
    }
    if (stranger) Page.refuse("editor.unknown_letter", { letter: PackingStock.markOf(stranger) });
    return pieces;
  }

  return { gridIn, piecesIn };
})();
