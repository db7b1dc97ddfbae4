/* global Page, Grid, Paint */
/* exported Board */
"use strict";

/**
 * The live board, for mouse, touch and keyboard. Its handlers are:
 *
 *   press(cell, isRepeat)  a click, a tap or a key; `isRepeat` for the second half of a double click
 *   describe(cell)         what screen readers say
 *   preview(cell)          the elements to draw under the cursor
 *   isMovable(cell)        whether a finger drags from here; elsewhere it scrolls the page
 *   startDrag(cell)        a gesture, {move(cell), end(cell)}, or null; it ends with null off the board
 */
class Board {
  static MARGIN = 0.1;
  static ROOM_IN_VIEW = 2; // cells kept in view around a followed one
  static DOUBLE_CLICK_MS = 500;
  static ARROWS = { ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowUp: [0, -1] };

  #svg = Page.byId("board");
  #position = Page.svg("g", {});
  #overlay = Page.svg("g", {});
  #handlers;
  #frame = null;
  #down = null; // while a pointer is down: {cell, mayDrag, gesture}
  #lastPress = null;
  #isHovering = false;
  cursor = [0, 0];

  constructor(handlers) {
    this.#handlers = { preview: () => [], isMovable: () => false, startDrag: () => null, ...handlers };
    this.#svg.append(this.#position, this.#overlay);
    const listen = (type, listener) => this.#svg.addEventListener(type, listener, { passive: false });
    listen("pointerdown", (event) => this.#pointerDown(event));
    listen("touchmove", (event) => this.#down?.mayDrag && event.preventDefault());
    listen("keydown", (event) => this.#keyDown(event));
    listen("focus", () => this.#drawCursor());
    listen("blur", () => this.#drawCursor());
    window.addEventListener("pointermove", (event) => this.#pointerMove(event));
    window.addEventListener("pointerup", (event) => this.#pointerUp(event));
    window.addEventListener("pointercancel", () => this.cancelDrag());
  }

  /** `before` is the room at the left and the top, and `after` at the right and the bottom, in cells. */
  show(frame, elements, { before = Board.MARGIN, after = Board.MARGIN } = {}) {
    const { left, top, width, height } = (this.#frame = frame);
    const view = [left - before, top - before, width + before + after, height + before + after];
    this.#svg.setAttribute("viewBox", view.join(" "));
    this.#svg.style.setProperty("--columns", view[2]);
    this.#svg.style.setProperty("--rows", view[3]);
    const fragment = document.createDocumentFragment();
    for (const element of elements) fragment.append(element);
    this.#position.replaceChildren(fragment);
    this.#moveTo(this.cursor);
  }

  /** Scrolls a board that is larger than its box until the cell and its surroundings are in view. */
  follow([x, y]) {
    const box = this.#svg.parentElement;
    const view = box.getBoundingClientRect();
    const [near, far] = [-Board.ROOM_IN_VIEW, 1 + Board.ROOM_IN_VIEW].map((room) =>
      new DOMPoint(x + room, y + room).matrixTransform(this.#svg.getScreenCTM()),
    );
    box.scrollBy(
      Math.min(0, near.x - view.left) + Math.max(0, far.x - view.right),
      Math.min(0, near.y - view.top) + Math.max(0, far.y - view.bottom),
    );
  }

  /** Lays an element of the board's box over a cell. */
  cover([x, y], element) {
    const box = this.#svg.parentElement;
    const { left, top } = box.getBoundingClientRect();
    const middle = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(this.#svg.getScreenCTM());
    element.style.setProperty("--x", `${middle.x - left + box.scrollLeft}px`);
    element.style.setProperty("--y", `${middle.y - top + box.scrollTop}px`);
    this.#moveTo([x, y]);
  }

  /** Taking the focus also makes a field hand in the value that was being typed. */
  focus() {
    this.#svg.focus({ preventScroll: true });
  }

  /** Carries on a drag that began outside the board. */
  adoptDrag(gesture) {
    this.#down = { gesture };
  }

  cancelDrag() {
    this.#down?.gesture?.end(null);
    this.#down = null;
  }

  /** Null outside the board, and over a part of it that is scrolled out of view. */
  #cellAt({ clientX, clientY }) {
    if (document.elementFromPoint(clientX, clientY) !== this.#svg) return null;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#svg.getScreenCTM().inverse());
    const cell = [Math.floor(x), Math.floor(y)];
    return Grid.same(cell, this.#inFrame(cell)) ? cell : null;
  }

  #inFrame([x, y]) {
    const { left, top, right, bottom } = this.#frame;
    return [Math.min(right, Math.max(left, x)), Math.min(bottom, Math.max(top, y))];
  }

  #pointerDown(event) {
    const cell = this.#cellAt(event);
    this.cancelDrag();
    if (!cell || event.button !== 0) return;
    this.focus();
    this.cursor = cell;
    const box = this.#svg.parentElement;
    const isWholeInView = box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight;
    const mayDrag = event.pointerType === "mouse" || (isWholeInView && this.#handlers.isMovable(cell));
    this.#down = { cell, mayDrag, gesture: null };
  }

  #pointerMove(event) {
    const [target, down] = [this.#cellAt(event), this.#down];
    if (target && down?.mayDrag && !Grid.same(target, down.cell)) {
      down.gesture ??= this.#handlers.startDrag(down.cell);
    }
    // A quick hand skips cells between two events, and a stroke should have no gaps.
    while (target && down?.gesture && !Grid.same(this.cursor, target)) {
      const [[x, y], dx, dy] = [this.cursor, target[0] - this.cursor[0], target[1] - this.cursor[1]];
      this.cursor = Math.abs(dx) >= Math.abs(dy) ? [x + Math.sign(dx), y] : [x, y + Math.sign(dy)];
      down.gesture.move?.(this.cursor);
    }
    this.cursor = target ?? this.cursor;
    this.#isHovering = target !== null;
    this.#drawCursor();
  }

  #pointerUp(event) {
    const down = this.#down;
    this.#down = null;
    if (down?.gesture) {
      down.gesture.end(this.#cellAt(event));
    } else if (down) {
      const { cell, time } = this.#lastPress ?? { time: -Infinity };
      const isRepeat = event.timeStamp - time < Board.DOUBLE_CLICK_MS && Grid.same(cell, down.cell);
      this.#lastPress = { cell: down.cell, time: event.timeStamp };
      this.#moveTo(down.cell);
      this.#handlers.press(down.cell, isRepeat);
    }
  }

  #keyDown(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (Object.hasOwn(Board.ARROWS, event.key)) {
      this.#moveTo(Grid.shifted([this.cursor], Board.ARROWS[event.key])[0]);
      this.#overlay.lastChild?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (event.key === " " || event.key === "Enter") {
      this.#handlers.press(this.cursor, false);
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
