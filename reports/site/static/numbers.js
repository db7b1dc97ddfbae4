/* global Page */
/* exported Numbers */
"use strict";

/** Fields that take a number. A wrong one stays in its field, with the reason under it. */
const Numbers = (() => {
  const { t, byId } = Page;

  /** An empty reason takes the complaint back. */
  function complain(id, reason) {
    byId(id).setAttribute("aria-invalid", reason !== "");
    byId(`${id}-reason`).textContent = reason;
  }

  /** The number; null for an optional field that is empty; undefined after a complaint. */
  function read(id, { least, most, isOptional = false, isWhole = true }) {
    const text = byId(id).value.replace(/\s/g, "");
    const number = (isWhole ? /^\d+$/ : /^\d+([.,]\d{1,2})?$/).test(text)
      ? Number(text.replace(",", "."))
      : NaN;
    const isValid = text ? least <= number && number <= most : isOptional;
    const range = { least: Page.number(least), most: Page.number(most) };
    complain(id, isValid ? "" : t(isWhole ? "play.not_whole" : "play.not_number", range));
    if (!isValid) return undefined;
    return text ? number : null;
  }

  function write(id, number) {
    byId(id).value = number ?? "";
    complain(id, "");
  }

  return { complain, read, write };
})();
