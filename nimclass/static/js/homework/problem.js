// One problem's card: it checks an answer, and plays the game. Both use the card's one board.

import { Board } from "../board/board.js";
import { element, fill } from "../dom.js";

// Long enough to see one's own move before the reply.
const THINKING_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 700;

export class Problem {
  constructor(card, { look, variants }, readTable, texts, onSolved) {
    Object.assign(this, { card, variants, readTable, texts, onSolved });
    this.part("asked").after(document.getElementById("controls").content.cloneNode(true));
    const board = card.querySelector(".board");
    board.dataset.look = look;
    this.board = new Board(board, (heaps, operation) => this.onMove(heaps, operation));
    this.choice = this.part("choice").querySelector("select");
    this.listen();
    this.showVariant(0);
  }

  part(name) {
    return this.card.querySelector(`[data-part=${name}]`);
  }

  get table() {
    return this.readTable();
  }

  get start() {
    return this.variant.starts[this.choice.selectedIndex];
  }

  listen() {
    const actions = {
      first: () => this.answerWinner("first"),
      second: () => this.answerWinner("second"),
      me: () => this.play(true),
      computer: () => this.play(false),
      other: () => this.showVariant((this.variants.indexOf(this.variant) + 1) % this.variants.length),
    };
    for (const [name, action] of Object.entries(actions)) this.part(name).addEventListener("click", action);
    this.choice.addEventListener("change", () => this.rest());
    this.part("values").addEventListener("submit", (event) => {
      event.preventDefault();
      this.answerValues(event.target.querySelector("input").value);
    });
  }

  showVariant(index) {
    this.variant = this.variants[index];
    for (const name of ["text", "start", "question", "answer"]) this.part(name).textContent = this.variant[name];
    this.choice.replaceChildren(...this.variant.starts.map(({ heaps }) => element("option", {}, `(${heaps.join(", ")})`)));
    this.part("values").reset();
    // The author's hint and solution are about the author's numbers.
    for (const words of this.card.querySelectorAll("[data-authors]")) words.hidden = index > 0;
    for (const folded of this.card.querySelectorAll("details")) folded.open = false;
    this.part("values").hidden = this.part("choice").hidden = !this.variant.values;
    this.part("winners").hidden = Boolean(this.variant.values);
    const other = this.part("other");
    other.hidden = this.variants.length < 2;
    other.textContent = other.dataset[index < this.variants.length - 1 ? "other" : "back"];
    this.rest();
  }

  /** Drops the answer or the game in progress, and shows the start. */
  rest(pressed) {
    clearTimeout(this.thinking);
    for (const name of ["feedback", "turn", "reply"]) this.part(name).hidden = true;
    for (const name of ["first", "second"]) this.part(name).setAttribute("aria-pressed", `${name === pressed}`);
    this.card.querySelector(".controls").classList.remove("in-use");
    // An exam problem whose game is too large for the file has no starts.
    this.board.root.hidden = this.card.querySelector("fieldset").hidden = !this.start;
    if (this.start) this.board.show({ heaps: this.start.heaps });
  }

  show(state, previous = []) {
    const offers = this.table.offers(state);
    this.board.show({ heaps: state.heaps, offers, previous, start: this.start.heaps });
    return offers.length > 0;
  }

  say(name, text, look) {
    Object.assign(this.part(name), { hidden: false, textContent: text }, look && { className: look });
    const { top, bottom } = this.part("status").getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) this.part("status").scrollIntoView();
  }

  judge(right, text = right ? this.texts.right : this.texts.wrong) {
    this.say("feedback", right ? `✓ ${text}` : text, `notice ${right ? "good" : "warn"}`);
    if (right) this.onSolved();
  }

  answerValues(written) {
    const { values } = this.variant;
    // Any other word or sign may change the sense: "not 18", "S > 18".
    const numbers = (/^([\d\s,;()]|and|и|[sс]\s*=)*\.?$/i.test(written) && written.match(/\d+/g)) || [];
    const given = [...new Set(numbers.map(Number))];
    this.rest();
    if (given.length === values.length) this.judge(given.every((value) => values.includes(value)));
    else this.judge(false, values.length > 1 ? this.texts.twoValues : this.texts.oneValue);
  }

  answerWinner(seat) {
    this.rest(seat);
    if (seat === "second" || !this.variant.asksForMove) {
      this.judge(this.table.wins(this.start) === (seat === "first"));
      return;
    }
    this.card.querySelector(".controls").classList.add("in-use");
    this.say("feedback", this.texts.findMove, "notice");
    this.onMove = (heaps, operation) => this.answerMove(heaps, operation);
    this.show(this.start);
  }

  answerMove(heaps, operation) {
    const next = this.table.reply(this.start.turn, heaps, operation);
    if (next.heaps ? this.table.wins(next) : next.won) {
      this.judge(true, this.texts.rightMove);
      return;
    }
    const moves = next.heaps && { after: this.board.format(heaps), reply: this.board.format(next.heaps) };
    this.show(this.start);
    this.judge(false, moves ? fill(this.texts.refuted, moves) : this.texts.losesAtOnce);
  }

  play(personOpens) {
    this.rest();
    this.card.querySelector(".controls").classList.add("in-use");
    this.say("reply", "");
    if (personOpens) this.giveTurn(this.start);
    else this.letComputerMove("", this.start.heaps);
    // On a phone the story gives way to the board.
    if (this.board.root.getBoundingClientRect().bottom > innerHeight) this.part("status").scrollIntoView();
  }

  giveTurn(state, previous) {
    this.onMove = (heaps, operation) => this.letComputerMove(state.turn, heaps, operation);
    if (this.show(state, previous)) this.say("turn", this.texts.yours, "turn mine");
    else this.end(this.table.wins(state));
  }

  letComputerMove(turn, heaps, operation) {
    const next = this.table.reply(turn, heaps, operation);
    this.part("reply").textContent = "";
    if (!next.heaps) {
      this.end(next.won);
      return;
    }
    this.say("turn", this.texts.waiting, "turn");
    this.thinking = setTimeout(() => {
      if (this.board.hasNumbers || next.heaps.some(Boolean)) {
        this.part("reply").textContent = fill(this.texts.reply, { heaps: this.board.format(next.heaps, heaps) });
      }
      this.giveTurn(next, heaps);
    }, THINKING_MS);
  }

  end(won) {
    this.say("turn", won ? this.texts.won : this.texts.lost, won ? "turn won" : "turn");
  }
}
