/* global Page */
/* exported Session */
"use strict";

/**
 * The position on the page, with its history, its link and its instance for the solver. States are
 * never changed in place. A puzzle gives:
 *
 *   fromLink(fields)            the state that a link's fields hold, or null; they are untrusted
 *   toLink(state)               those fields
 *   objectives(state)           [value, label] pairs for the instance, the first being the default
 *   instance(state, objective)  the instance's lines of YAML, or null if the state makes none
 *   cleared(state)              the state after "Clear"
 *   render(state, isNew)        draws the page; `isNew` when the state does not follow from the last
 */
class Session {
  #puzzle;
  #past = [];
  #future = [];
  state = null;

  constructor(puzzle) {
    this.#puzzle = puzzle;
    Page.on("undo", "click", () => this.#travel(this.#past, this.#future));
    Page.on("redo", "click", () => this.#travel(this.#future, this.#past));
    Page.on("clear", "click", () => this.commit(puzzle.cleared(this.state)));
    Page.on("start", "change", ({ target }) => this.open(target.value ? { start: target.value } : {}));
    for (const id of ["objective", "form"]) Page.on(id, "change", () => this.#export());
    for (const button of document.querySelectorAll("[data-copies]")) {
      button.addEventListener("click", () => Session.#copy(button));
    }
    window.addEventListener("hashchange", () => location.hash === "#content" || this.openAddress());
    document.addEventListener("keydown", (event) => this.#keyDown(event));
  }

  /** The key of a shortcut by its place on the keyboard, so that it works in Cyrillic layouts too. */
  static shortcut(event) {
    const isTyping = event.target.matches("input:not([type=checkbox]), textarea, select");
    return isTyping || event.altKey || event.ctrlKey || event.metaKey ? null : event.code;
  }

  static say(messages) {
    const paragraphs = messages.map(([kind, text]) => Page.html("p", { class: `message ${kind}` }, text));
    Page.byId("messages").replaceChildren(...paragraphs);
  }

  /** Lines of YAML that hold a picture. */
  static picture(key, rows) {
    return [`${key}: |`, ...rows.map((row) => `  ${row}`)];
  }

  openAddress() {
    this.open(location.hash.slice(1));
  }

  open(fields) {
    const state = this.#puzzle.fromLink(new URLSearchParams(fields));
    this.commit(state ?? this.state ?? this.#puzzle.fromLink(new URLSearchParams()), { isNew: true });
    Page.byId("bad-link").hidden = state !== null;
  }

  /** With `amends`, the change joins the last one, and one undo takes back both. */
  commit(state, { isNew = false, amends = false } = {}) {
    if (this.state !== null && !amends) this.#past.push(this.state);
    this.#future = [];
    this.#show(state, isNew);
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.state);
    this.#show(from.pop(), false);
  }

  #keyDown(event) {
    if (event.code !== "KeyZ" || !(event.ctrlKey || event.metaKey) || event.target.matches("input")) return;
    event.preventDefault();
    Page.byId(event.shiftKey ? "redo" : "undo").click();
  }

  #show(state, isNew) {
    this.state = state;
    this.#puzzle.render(state, isNew);
    Page.byId("undo").disabled = !this.#past.length;
    Page.byId("redo").disabled = !this.#future.length;
    Page.byId("start").value = state.start;
    this.#offerObjectives(isNew);
    this.#export();
    this.#share();
  }

  #offerObjectives(isNew) {
    const select = Page.byId("objective");
    const chosen = isNew ? null : select.value;
    const objectives = this.#puzzle.objectives(this.state);
    select.replaceChildren(
      ...objectives.map(([value, label]) => new Option(label, value, false, value === chosen)),
    );
  }

  #export() {
    let lines = this.#puzzle.instance(this.state, Page.byId("objective").value) ?? [];
    if (lines.length && Page.byId("form").value === "entry") {
      lines = ["  my-puzzle:", ...lines.map((line) => `    ${line}`)];
    }
    Page.byId("instance").value = lines.map((line) => `${line}\n`).join("");
    document.querySelector("[data-copies=instance]").disabled = !lines.length;
    for (const status of document.querySelectorAll("[data-copies] + [role=status]")) status.textContent = "";
  }

  #share() {
    const address = new URL(location.href);
    address.hash = new URLSearchParams(this.#puzzle.toLink(this.state));
    Page.byId("link").value = address;
    for (const link of document.querySelectorAll(".languages a")) link.hash = address.hash;
    try {
      history.replaceState(null, "", address);
    } catch {
      // Some browsers refuse frequent changes of the address. The link on the page is still right.
    }
  }

  static async #copy(button) {
    const field = Page.byId(button.dataset.copies);
    try {
      await navigator.clipboard.writeText(field.value);
      button.nextElementSibling.textContent = Page.t("play.copied");
    } catch {
      field.select();
      button.nextElementSibling.textContent = Page.t("play.selected");
    }
  }
}
