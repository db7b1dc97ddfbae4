/* global Page, Session, Numbers, PackingPosition, PackingChanges */
/* exported SettingEntry */
"use strict";

/** The small field that opens on the board, for the points of a cell or the count beside a line. */
function SettingEntry(session, board) {
  const { t, byId, on } = Page;
  const { limits } = Page.data("catalogue");
  const field = byId("entry");
  let openAt = null;

  /** What is typed at a cell: its name, number and range, its change, and the cells in order. Or null. */
  function slotAt([x, y]) {
    const { question } = session.state;
    const [width, height] = [question.board[0].length, question.board.length];
    const count = (line, index, most, next) => ({
      name: t(`setting.entry.${line}`, { index }),
      number: question[`${line}_counts`]?.[index],
      range: { least: 0, most },
      change: (number) => PackingChanges.counting(question, line, index, number),
      next,
    });
    if (x === width && y < height) return count("row", y, width, y + 1 < height ? [x, y + 1] : [0, height]);
    if (y === height && x < width) return count("column", x, height, x + 1 < width && [x + 1, y]);
    if (!PackingPosition.isOnBoard(question, [x, y])) return null;
    const following = question.board.join("").indexOf("X", y * width + x + 1);
    return {
      name: t("setting.entry.points"),
      number: question.points?.[y][x] || null,
      range: { least: -limits.weight, most: limits.weight },
      change: (number) => PackingChanges.pointing(question, [x, y], number),
      next: following >= 0 && [following % width, Math.floor(following / width)],
    };
  }

  function open(cell) {
    const { name, number, range } = slotAt(cell);
    openAt = cell;
    Numbers.write("entry", number);
    // A phone's keypad for numbers has no minus sign.
    Object.assign(field, { ariaLabel: name, hidden: false, inputMode: range.least < 0 ? "text" : "numeric" });
    board.cover(cell, field);
    field.focus();
    field.select();
  }

  function close() {
    openAt = null;
    field.hidden = true;
    Numbers.write("entry", null);
  }

  /** Returns the slot, or null if what is typed does not suit it. */
  function handIn() {
    const slot = slotAt(openAt);
    const number = Numbers.read("entry", { ...slot.range, isOptional: true });
    if (number === undefined) Session.say("warning refused", byId("entry-reason").textContent);
    else if (number !== (slot.number ?? null)) PackingChanges.commit(session, slot.change(number));
    return number === undefined ? null : slot;
  }

  function leave() {
    openAt = null;
    board.focus();
    close();
  }

  function describe(cell) {
    const { name, number } = slotAt(cell) ?? {};
    return Number.isInteger(number) ? `${name}: ${number}` : "";
  }

  on("entry", "keydown", (event) => {
    if (event.key === "Escape") leave();
    if (event.key !== "Enter") return;
    const slot = handIn();
    if (slot?.next) open(slot.next);
    else if (slot) leave();
  });
  on("entry", "blur", () => {
    if (openAt) handIn();
    close();
  });

  return { takes: (cell) => slotAt(cell) !== null, open, describe };
}
