/* global Page, Grid, Paint */
/* exported Board */
"use strict";

/**
 * The live board, for mouse, touch and keyboard. It calls `press(cell)` and `drag(cell)`, draws what
 * `preview(cell)` returns under the cursor, and tells screen readers `describe(cell)`.
 */
class Board {
  static MARGIN = 0.1;
  static ARROWS = { ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowUp: [0, -1] };

  #svg = Page.byId("board");
  #position = Page.svg("g", {});
  #overlay = Page.svg("g", {});
  #handlers;
  #frame = null;
  #isMouse = false;
  #isDragging = false;
  #isHovering = false;
  cursor = [0, 0];

  constructor(handlers) {
    this.#handlers = { drag() {}, preview: () => [], ...handlers };
    this.#svg.append(this.#position, this.#overlay);
    const listen = (type, listener) => this.#svg.addEventListener(type, listener);
    listen("pointerdown", (event) => this.#pointerDown(event));
    listen("pointermove", (event) => this.#pointerMove(event));
    listen("pointerleave", () => this.#hover(false));
    listen("keydown", (event) => this.#keyDown(event));
    listen("focus", () => this.#drawCursor());
    listen("blur", () => this.#drawCursor());
    // A finger acts on a tap, not on touching down, so that the page still scrolls.
    listen("click", (event) => this.#isMouse || this.#press(this.#cellAt(event)));
    window.addEventListener("pointerup", () => (this.#isDragging = false));
  }

  show(frame, elements) {
    const { left, top, width, height } = (this.#frame = frame);
    const view = [
      left - Board.MARGIN,
      top - Board.MARGIN,
      width + 2 * Board.MARGIN,
      height + 2 * Board.MARGIN,
    ];
    this.#svg.setAttribute("viewBox", view.join(" "));
    this.#svg.style.setProperty("--columns", view[2]);
    this.#svg.style.setProperty("--rows", view[3]);
    const fragment = document.createDocumentFragment();
    for (const element of elements) fragment.append(element);
    this.#position.replaceChildren(fragment);
    this.#moveTo(this.cursor);
  }

  #cellAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#svg.getScreenCTM().inverse());
    return this.#inFrame([Math.floor(x), Math.floor(y)]);
  }

  #inFrame([x, y]) {
    const { left, top, right, bottom } = this.#frame;
    return [Math.min(right, Math.max(left, x)), Math.min(bottom, Math.max(top, y))];
  }

  #press(cell) {
    this.#moveTo(cell);
    this.#handlers.press(this.cursor);
  }

  #pointerDown(event) {
    this.#isMouse = event.pointerType === "mouse";
    this.#isDragging = this.#isMouse && event.button === 0;
    if (this.#isDragging) this.#press(this.#cellAt(event));
  }

  #pointerMove(event) {
    if (event.pointerType !== "mouse") return;
    const target = this.#cellAt(event);
    // A quick hand skips cells between two events, and a stroke should have no gaps.
    while (this.#isDragging && !Grid.same(this.cursor, target)) {
      const [[x, y], dx, dy] = [this.cursor, target[0] - this.cursor[0], target[1] - this.cursor[1]];
      this.cursor = Math.abs(dx) >= Math.abs(dy) ? [x + Math.sign(dx), y] : [x, y + Math.sign(dy)];
      this.#handlers.drag(this.cursor);
    }
    this.cursor = target;
    this.#hover(true);
  }

  #hover(isHovering) {
    this.#isHovering = isHovering;
    this.#drawCursor();
  }

  #keyDown(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (Object.hasOwn(Board.ARROWS, event.key)) {
      this.#moveTo(Grid.shifted([this.cursor], Board.ARROWS[event.key])[0]);
      this.#overlay.lastChild?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (event.key === " " || event.key === "Enter") {
      this.#press(this.cursor);
    } else {
      return;
    }
    event.preventDefault();
  }

  #moveTo(cell) {
    const [x, y] = (this.cursor = this.#inFrame(cell));
    Page.byId("spoken").textContent = Page.t("play.cell", { x, y, content: this.#handlers.describe([x, y]) });
    this.#drawCursor();
  }

  #drawCursor() {
    const isShown = this.#isHovering || document.activeElement === this.#svg;
    const cursor = () => [...this.#handlers.preview(this.cursor), Paint.area("cursor", [this.cursor], 0.02)];
    this.#overlay.replaceChildren(...(isShown ? cursor() : []));
  }
}
