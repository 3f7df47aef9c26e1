// A number game: large numbers, and a button for each position that a move can leave.

import { element, fill } from "../dom.js";

// A rule with more moves than this on one heap gets one button and a number field.
const MOST_BUTTONS = 12;
const MOST_LABELS = 2;

/** Equal for two ways to make one move. An operation is named only where it may not be repeated. */
export const keyOf = (move) => `${move.heaps}:${move.operation}`;

const allowed = (moves) => moves.filter((move) => !move.forbidden);
const span = (texts) => `${texts[0]} … ${texts[texts.length - 1]}`;

function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) groups.set(key(item), (groups.get(key(item)) || new Set()).add(item));
  return [...groups.values()].map((group) => [...group]);
}

/** The tool of a number game, as those in tools.js. It takes all the offers at once. */
export class Operations {
  constructor(offers, heaps) {
    const parts = offers.flatMap(({ moves, says }) => {
      // A rule for several heaps has the last panel, even for a move that happens to change one.
      const isJoint = moves.some(({ changed }) => changed.length > 1);
      const placeOf = (move) => (isJoint ? heaps.length : move.changed[0]);
      return groupBy(moves, placeOf).flatMap((alike) => {
        const same = groupBy(alike, keyOf);
        const hasDial = same.length > MOST_BUTTONS;
        return (hasDial ? [alike] : same).map((own) => ({ says, hasDial, place: placeOf(own[0]), moves: own }));
      });
    });
    const outcomes = ({ moves }) => [...new Set(moves.map(keyOf))].sort().join(" ");
    // One for each button, in the order that they are shown in and that the wall's digits count.
    this.choices = groupBy(parts, outcomes)
      .map((equal) => (equal[0].hasDial ? equal[0] : { ...equal[0], moves: equal.flatMap(({ moves }) => moves) }))
      .sort((a, b) => a.place - b.place);
    this.move = null;
    this.hint = "hintOperation";
    this.preview = heaps.length > 1 ? "previewTotal" : "previewNumber";
  }

  get operation() {
    return this.move.operation;
  }

  /** The allowed moves: one for each button, or for each value of its dial. */
  get moves() {
    return this.choices.flatMap(({ moves, hasDial }) => allowed(hasDial ? moves : [moves[0]]));
  }

  dials() {
    const choice = this.choices.find(({ moves }) => moves.includes(this.move));
    if (!choice || !choice.hasDial || this.bySquares) return [];
    const moves = allowed(choice.moves);
    const set = (number) => (this.move = moves.find((move) => move.number === number));
    return [{ label: "dialNumber", values: moves.map((move) => move.number), value: this.move.number, set }];
  }

  result() {
    return this.move && this.move.heaps;
  }
}

function buttonOf(choice, { tool, texts, choose }) {
  const { moves, says, hasDial, place } = choice;
  const [move] = allowed(moves);
  const chosen = moves.includes(tool.move);
  const left = moves.map(({ heaps }) => (place in heaps ? heaps[place] : `(${heaps.join(", ")})`));
  // Two rules may spell one move alike, and yet count as different operations.
  const looks = ({ moves: [first] }) => `${first.heaps} ${first.label}`;
  const hasTwin = tool.choices.some((other) => other !== choice && looks(other) === looks(choice));
  const labels = [...new Set(moves.map((each) => (hasTwin && each.operation) || each.label))];
  const shown = labels.length > MOST_LABELS ? [`${labels[0]}, …`] : labels;
  return element(
    "button",
    {
      type: "button",
      class: "button operation",
      disabled: !move,
      title: move ? says || false : texts.forbidden,
      "aria-pressed": `${chosen}`,
      "data-key": `operation-${tool.choices.indexOf(choice)}`,
      onclick: () => choose(chosen ? null : move),
    },
    element("b", {}, `→\u00a0${hasDial ? span(left) : left[0]}`),
    ...(hasDial ? [span(labels)] : shown).map((label) => element("small", {}, label)),
  );
}

/** A panel for each heap, then one for the moves that change several. `choose` gets a move, or null. */
export function drawNumbers({ heaps, previous, tool, texts, choose }) {
  const operations = (at) =>
    (tool ? tool.choices : []).filter(({ place }) => place === at).map((choice) => buttonOf(choice, { tool, texts, choose }));
  const panel = (kind, label, head, buttons) =>
    element(
      "div",
      { class: kind, role: "group", "aria-label": label },
      ...head,
      element("div", { class: "operations" }, ...buttons),
    );
  const isLong = `${Math.max(...heaps)}`.length * heaps.length > 8;
  const panels = heaps.map((count, heap) => {
    const moved = heap in previous && previous[heap] !== count;
    const own = panel(
      "number",
      fill(texts.heap, { number: heap + 1, count }),
      [
        element("span", { class: "number-was" }, moved && `${previous[heap]} →`),
        element("span", { class: `number-value${isLong ? " long" : ""}` }, `${count}`),
      ],
      operations(heap),
    );
    own.classList.toggle("changed", moved);
    own.classList.toggle("chosen", Boolean(tool && tool.move && tool.move.changed.includes(heap)));
    return own;
  });
  const together = operations(heaps.length);
  return [
    element("div", { class: "numbers" }, ...panels),
    together.length > 0 && panel("number", texts.together, [element("span", { class: "muted" }, texts.together)], together),
  ];
}
