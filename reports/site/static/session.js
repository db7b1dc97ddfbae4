/* global Page */
/* exported Session */
"use strict";

/**
 * The position on the page, with its history and its link. States are never changed in place. After each
 * change the session sends a "change" event. A puzzle gives:
 *
 *   fromLink(fields)      the state that a link's fields hold, or null; they are untrusted
 *   toLink(state)         those fields
 *   cleared(state)        the state after "Clear"
 *   render(state, isNew)  draws the page; `isNew` when the state does not follow from the last
 */
class Session extends EventTarget {
  #puzzle;
  #past = [];
  #future = [];
  state = null;
  isSolving = false; // while it is true, only the solver may change the position

  constructor(puzzle) {
    super();
    this.#puzzle = puzzle;
    Page.on("undo", "click", () => this.#travel(this.#past, this.#future));
    Page.on("redo", "click", () => this.#travel(this.#future, this.#past));
    Page.on("clear", "click", () => this.commit(puzzle.cleared(this.state)));
    Page.on("start", "change", ({ target }) => this.open(target.value ? { start: target.value } : {}));
    window.addEventListener("hashchange", () => this.openAddress());
    document.addEventListener("keydown", (event) => this.#keyDown(event));
    document.querySelector(".skip").addEventListener("click", Session.#skipToContent);
  }

  /** The key of a shortcut by its place on the keyboard, so that it works in Cyrillic layouts too. */
  static shortcut(event) {
    const isTyping = event.target.matches("input:not([type=checkbox]), textarea, select");
    return isTyping || event.altKey || event.ctrlKey || event.metaKey ? null : event.code;
  }

  /** The one message under the board. */
  static say(kind, text) {
    Page.byId("messages").replaceChildren(Page.html("p", { class: `message ${kind}` }, text));
  }

  /** Following the link would put `#content` in the address, in place of the position. */
  static #skipToContent(event) {
    event.preventDefault();
    Page.byId("content").tabIndex = -1;
    Page.byId("content").focus();
  }

  openAddress() {
    this.open(location.hash.slice(1));
  }

  open(fields) {
    const state = this.#puzzle.fromLink(new URLSearchParams(fields));
    this.commit(state ?? this.state ?? this.#puzzle.fromLink(new URLSearchParams()), { isNew: true });
    Page.byId("bad-link").hidden = state !== null;
  }

  /**
   * Returns whether anything changed; if not, Undo and Redo stay as they are. With `amends` the change joins
   * the last one, and one undo takes back both.
   */
  commit(state, { isNew = false, amends = false, isFromSolver = false } = {}) {
    if (!isFromSolver && this.#mustWait()) return false;
    const isChange = this.#differsFrom(state);
    if (isChange && this.state !== null && !amends) this.#past.push(this.state);
    if (isChange) this.#future = [];
    this.show(state, isNew);
    return isChange;
  }

  /** Puts a state on the page and leaves the history alone. */
  show(state, isNew) {
    const isChange = this.#differsFrom(state);
    this.state = state;
    this.#puzzle.render(state, isNew);
    Page.byId("undo").disabled = !this.#past.length;
    Page.byId("redo").disabled = !this.#future.length;
    Page.byId("start").value = this.#puzzle.toLink(state).rules ? "*" : state.start;
    this.#share();
    if (isChange) this.dispatchEvent(new CustomEvent("change", { detail: { isNew } }));
  }

  #mustWait() {
    if (this.isSolving) Session.say("warning busy", Page.t("play.busy"));
    return this.isSolving;
  }

  #travel(from, to) {
    if (!from.length || this.#mustWait()) return;
    to.push(this.state);
    this.show(from.pop(), false);
  }

  #keyDown(event) {
    if (event.code !== "KeyZ" || !(event.ctrlKey || event.metaKey)) return;
    if (event.target.matches("input:not([type=checkbox]), textarea:not([readonly])")) return;
    event.preventDefault();
    Page.byId(event.shiftKey ? "redo" : "undo").click();
  }

  #differsFrom(state) {
    return this.state === null || this.#linkTo(state) !== this.#linkTo(this.state);
  }

  #linkTo(state) {
    return String(new URLSearchParams(this.#puzzle.toLink(state)));
  }

  #share() {
    const address = new URL(location.href);
    address.hash = this.#linkTo(this.state);
    Page.byId("link").value = address;
    for (const link of document.querySelectorAll(".languages a")) link.hash = address.hash;
    try {
      history.replaceState(null, "", address);
    } catch {
      // Some browsers refuse frequent changes of the address. The link on the page is still right.
    }
  }
}
