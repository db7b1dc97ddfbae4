/* global Page, Forms */
/* exported Session */
"use strict";

/**
 * The position on the page, with its history and its link. States are never changed in place. Each has a
 * `question`, and a `start`, which is its entry in the list of starts. After each change the session sends a
 * "change" event. A puzzle gives:
 *
 *   fromLink(fields, start)   the state that a link's fields hold, or a refusal; they are untrusted
 *   toLink(state)             fields that hold the state with no help from the page
 *   toShare(state)            optionally, the fields of the link that is offered for copying
 *   objectives(state)         [value, label, isChosen] for each question that may be asked
 *   asking(state, objective)  the state with one of them chosen
 *   cleared(state)            the state after "Clear"
 *   render(state, isNew)      draws the page; `isNew` when the state does not follow from the last
 */
class Session extends EventTarget {
  static OWN_RULES = "*"; // the start of a question that is not in the list
  static LONGEST_LINK = 1_000_000; // browsers refuse an address not much longer

  #puzzle;
  #past = [];
  #future = [];
  #starts = Page.data("catalogue").starts;
  #linkTo = Page.once((state) => String(new URLSearchParams(this.#puzzle.toLink(state))));
  #isSolving = false;
  state = null;

  constructor(puzzle) {
    super();
    this.#puzzle = puzzle;
    Page.on("undo", "click", () => this.#travel(this.#past, this.#future));
    Page.on("redo", "click", () => this.#travel(this.#future, this.#past));
    Page.on("clear", "click", () => this.commit(puzzle.cleared(this.state)));
    Page.on("start", "change", ({ target }) => this.open(target.value ? { start: target.value } : {}));
    Page.on("objective", "change", ({ target }) => this.commit(puzzle.asking(this.state, target.value)));
    window.addEventListener("hashchange", () => this.openAddress());
    document.addEventListener("keydown", (event) => this.#keyDown(event));
    document.querySelector(".skip").addEventListener("click", Session.#skipToContent);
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

  /** While it is true, only the solver may change the position. */
  get isSolving() {
    return this.#isSolving;
  }

  setSolving(isSolving) {
    this.#isSolving = isSolving;
    if (!isSolving && document.querySelector(".message.busy")) this.#puzzle.render(this.state, false);
  }

  openAddress() {
    const fields = new URLSearchParams(location.hash.slice(1));
    this.open(fields);
    if (fields.has("check")) Page.byId("pasted").focus();
  }

  open(fields) {
    let [state, complaint] = [this.state, ""];
    try {
      state = this.stateIn(fields);
    } catch (error) {
      if (!(error instanceof Page.Refusal)) throw error;
      complaint = `${Page.t("play.bad_link")} ${error.message}`;
    }
    this.commit(state ?? this.stateIn({}), { isNew: true });
    Page.byId("bad-link").textContent = complaint;
    Page.byId("bad-link").hidden = !complaint;
  }

  stateIn(link) {
    const fields = new URLSearchParams(link);
    const start = this.#starts.find(({ name }) => name === fields.get("start"));
    if (fields.get("start") && !start && !fields.has("seed")) Page.refuse("play.unknown_start");
    return this.#puzzle.fromLink(fields, start);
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
    this.#showQuestion();
    this.#puzzle.render(state, isNew);
    Page.byId("undo").disabled = !this.#past.length;
    Page.byId("redo").disabled = !this.#future.length;
    this.#share();
    if (isChange) this.dispatchEvent(new Event("change"));
  }

  #showQuestion() {
    const { start, question } = this.state;
    const option = ([value, label, isChosen]) => new Option(label, value, false, isChosen);
    Page.byId("objective").replaceChildren(...this.#puzzle.objectives(this.state).map(option));
    Page.byId("start").value = start;
    for (const key of ["title", "text"]) {
      Page.byId(`own-${key}`).textContent = Forms.inPageLanguage(question[key]);
    }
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

  /** A button's `data-key` names a key by its place on the keyboard, so it works in Cyrillic layouts too. */
  #keyDown(event) {
    const isTyping = event.target.matches("input:not([type=checkbox]), textarea:not([readonly])");
    const isCommand = event.ctrlKey || event.metaKey;
    if (isTyping || event.altKey) return;
    if (isCommand && event.code === "KeyZ") {
      event.preventDefault();
      Page.byId(event.shiftKey ? "redo" : "undo").click();
    } else if (!isCommand && !event.target.matches("select")) {
      const buttons = [...document.querySelectorAll("[data-key]")];
      buttons.find((button) => button.dataset.key === event.code && button.offsetParent)?.click();
    }
  }

  #differsFrom(state) {
    return this.state === null || this.#linkTo(state) !== this.#linkTo(this.state);
  }

  #share() {
    const addressWith = (hash) => Object.assign(new URL(location.href), { hash });
    const fits = this.#linkTo(this.state).length <= Session.LONGEST_LINK;
    const address = addressWith(fits ? this.#linkTo(this.state) : "");
    const shared = this.#puzzle.toShare?.(this.state);
    Page.byId("link").value = !fits ? "" : shared ? addressWith(new URLSearchParams(shared)) : address;
    for (const link of document.querySelectorAll(".languages a")) link.hash = address.hash;
    try {
      history.replaceState(null, "", address);
    } catch {
      // Some browsers refuse frequent changes of the address. The link on the page is still right.
    }
  }
}
