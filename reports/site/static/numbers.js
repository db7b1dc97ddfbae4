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
    const text = byId(id).value.replace(/\s/g, "").replace("−", "-");
    const number = (isWhole ? /^-?\d+$/ : /^\d+([.,]\d{1,2})?$/).test(text)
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

  // Leaving a field can move what follows it, as when its reason goes. If that happened as the mouse went
  // down, the click would miss. So the field is left only once the click has arrived.
  const controlAt = ({ target }) => target.closest("button, summary, a, label:has([type=checkbox])");
  const isTyping = () => document.activeElement.matches("input:not([type=checkbox]), textarea");
  document.addEventListener("mousedown", (event) => isTyping() && controlAt(event) && event.preventDefault());
  document.addEventListener("click", (event) => isTyping() && controlAt(event)?.focus(), { capture: true });

  return { complain, read, write };
})();
