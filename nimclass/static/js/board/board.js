// The board: it plays every kind of move, from the offers that the server sends.

import { element, fill } from "../dom.js";
import { drawDial } from "./dial.js";
import { difference, drawHeaps, isCrowded, rowLength, sizeFor, totalOf } from "./heaps.js";
import { drawNumbers, keyOf, Operations } from "./numbers.js";
import { drawSquares, extentOf, MOST_TAPPED } from "./squares.js";
import { toolFor } from "./tools.js";

const MOST_LISTED = 8;

export class Board {
  /** `root` is the element of web/_board.html; `onMove` gets the heaps that a move leaves, and its operation. */
  constructor(root, onMove) {
    this.root = root;
    this.texts = root.dataset;
    // As the rules say: "stones", "row", "numbers" or "squares".
    this.look = root.dataset.look;
    this.part = (name) => root.querySelector(`.board-${name}`);
    this.part("confirm").addEventListener("click", () => this.confirm());
    this.part("amounts").addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.target.tagName !== "INPUT") return;
      event.preventDefault();
      this.part("confirm").click();
    });
    this.part("controls").hidden = !onMove;
    this.onMove = onMove;
    addEventListener("resize", () => this.measure());
  }

  get hasNumbers() {
    return this.look === "numbers" || this.look === "squares";
  }

  /** A position as text. A long one is cut down to the heaps in which it differs from `other`, a move away. */
  format(heaps, other = []) {
    if (this.hasNumbers) return `(${heaps.join(", ")})`;
    const [own, others] = [heaps, other].map((each) => each.filter(Boolean));
    const [from, to] = own.length > MOST_LISTED ? difference(own, others) : [0, own.length];
    const listed = from < to ? [from > 0 && "…", ...own.slice(from, to), to < own.length && "…"] : own;
    return `(${listed.filter(Boolean).join(", ") || 0})`;
  }

  /**
   * Shows `heaps`. With `offers` a move can be made. `previous` marks what the last move took, and
   * `start` keeps the stones one size through a game. `roll` is what the die shows, and `rolled` what it showed a move ago.
   */
  show({ heaps, offers = [], previous = [], start = heaps, roll, rolled }) {
    const hadFocus = this.root.contains(document.activeElement);
    Object.assign(this, { heaps, previous, start, roll, rolled });
    this.drawRoll();
    this.row = this.look === "row" ? rowLength(start, heaps) : 0;
    this.offers = offers.filter((offer) => {
      if (this.hasNumbers) return offer.moves.some((move) => !move.forbidden);
      const tool = toolFor(offer, heaps);
      return heaps.some((_, heap) => tool.canUse(heap));
    });
    if (this.hasNumbers) this.part("tools").hidden = true;
    this.operations = this.hasNumbers && new Operations(offers, heaps);
    this.useTool(0);
    // A keyboard player keeps their place when the controls go away.
    if (hadFocus && !this.root.contains(document.activeElement)) this.root.focus({ preventScroll: true });
  }

  useTool(index) {
    this.toolIndex = index;
    this.tool = this.offers.length ? this.operations || toolFor(this.offers[index], this.heaps) : null;
    this.draw();
  }

  confirm() {
    const [heaps, operation] = [this.tool.result(), this.tool.operation || ""];
    this.rolledAt = `${heaps}`;
    this.show({ ...this, heaps, previous: this.heaps, offers: [] });
    this.onMove(heaps, operation);
  }

  /** The die tumbles once for each turn, so that two equal rolls are seen to be two. */
  drawRoll() {
    const { roll, rolled, texts } = this;
    const isNew = this.rolledAt !== `${this.heaps}`;
    this.rolledAt = `${this.heaps}`;
    this.part("roll").hidden = !roll && !rolled;
    if (!roll && !rolled) return;
    const told = [fill(roll ? texts.roll : texts.lastRoll, this), " ", element("small", {}, roll && rolled ? fill(texts.rolled, this) : "")];
    this.part("roll").replaceChildren(
      element("b", { class: isNew && "new", "aria-hidden": "true" }, `${roll || rolled}`),
      element("span", {}, ...told),
    );
  }

  draw() {
    const focused = this.root.contains(document.activeElement) && document.activeElement.dataset.key;
    this.root.className = `board ${this.row ? "one-row" : sizeFor(this.heaps, this.start)}`;
    this.root.style.setProperty("--row", this.row);
    this.root.classList.toggle("active", Boolean(this.tool));
    if (!this.hasNumbers) this.drawTools();
    this.drawPosition();
    this.drawDials();
    this.drawPreview(true);
    this.root.classList.toggle("choosing", Boolean(this.root.querySelector(".board-heaps [aria-pressed=true]")));
    this.measure();
    requestAnimationFrame(() => this.measure());
    const again = focused && this.root.querySelector(`[data-key="${focused}"]`);
    if (again) again.focus({ preventScroll: true });
  }

  /** The stylesheet sizes the stones by the board's width. A hidden board has none yet. */
  measure() {
    const width = this.root.clientWidth;
    if (width) this.root.style.setProperty("--width", `${width}px`);
  }

  drawTools() {
    // Between turns they stay, unseen, so that the stones do not jump.
    if (!this.tool) return;
    this.part("tools").hidden = this.offers.length < 2;
    this.part("tools").replaceChildren(
      ...this.offers.map((offer, index) => {
        const kind = offer.kind === "take" && offer.most > 1 ? "take_several" : offer.kind;
        const alike = this.offers.filter((other) => other.kind === offer.kind);
        return element(
          "button",
          {
            type: "button",
            class: "button",
            "aria-pressed": `${index === this.toolIndex}`,
            "data-key": `tool-${index}`,
            onclick: () => this.useTool(index),
          },
          this.texts[`tool_${kind}`] + (alike.length > 1 ? ` ${alike.indexOf(offer) + 1}` : ""),
        );
      }),
    );
  }

  drawPosition() {
    const box = this.part("heaps");
    // The buttons of a number game keep their room between turns.
    box.style.minHeight = this.hasNumbers && this.onMove && !this.tool ? `${box.offsetHeight}px` : "";
    box.classList.toggle("many", !this.row && isCrowded(this.heaps));
    // The stones that were taken fly off once, not again at every tap.
    const move = `${this.previous}>${this.heaps}`;
    box.classList.toggle("settled", move === this.animated);
    this.animated = move;
    box.replaceChildren(...(this.hasNumbers ? this.numberViews() : this.stoneViews()).filter(Boolean));
  }

  stoneViews() {
    const tap = (heap, stone) => {
      this.tool.tap(heap, stone);
      this.draw();
      this.uncover(`.heap.chosen[data-heap="${heap}"]`);
    };
    return drawHeaps({ ...this, inRow: this.row > 0, tap });
  }

  numberViews() {
    const { heaps, previous, start, tool } = this;
    const choose = (move) => {
      tool.move = move;
      this.draw();
      this.uncover(".board-heaps [aria-pressed=true]");
    };
    const view = { ...this, choose };
    const reached = tool ? tool.moves.map((move) => move.heaps) : [];
    const extent = this.look === "squares" && extentOf([start, heaps, previous.length ? previous : heaps, ...reached]);
    if (!extent) return drawNumbers(view);
    // Squares alone will not do if they are too small, or if two operations lead to one of them.
    const inDoubt = tool && new Set(tool.moves.map(keyOf)).size > new Set(reached.map(String)).size;
    const enough = Math.max(...extent) <= MOST_TAPPED && !inDoubt;
    if (tool) Object.assign(tool, { hint: "hintSquare", preview: "previewSquare", bySquares: enough });
    return [drawSquares(extent, view), ...(enough ? [] : drawNumbers(view))];
  }

  /** On a small screen the controls float over the board, and must not hide what is chosen. */
  uncover(selector) {
    const chosen = this.root.querySelector(selector);
    if (!chosen) return;
    const covered = chosen.getBoundingClientRect().bottom - this.part("controls").getBoundingClientRect().top;
    if (covered > 0) window.scrollBy({ top: covered + 4 });
  }

  drawDials() {
    const typed = (allowed) => {
      this.drawPosition();
      this.drawPreview(allowed);
    };
    const dials = (this.tool ? this.tool.dials() : []).map((dial, index) =>
      drawDial(dial, {
        key: `dial-${index}`,
        label: fill(this.texts[dial.label], { count: dial.heap }),
        texts: this.texts,
        changed: () => this.draw(),
        typed,
      }),
    );
    this.part("amounts").replaceChildren(...dials);
  }

  drawPreview(allowed) {
    const result = allowed && this.tool && this.tool.result();
    this.part("confirm").disabled = !result;
    const heaps = result || this.heaps;
    const { preview, hint, limit } = this.tool || {};
    const text = result ? preview || "preview" : allowed ? hint : "notAllowed";
    this.part("preview").textContent = fill(this.texts[text] || "", {
      heaps: this.format(heaps, this.heaps),
      total: totalOf(heaps),
      most: limit,
    });
  }
}
