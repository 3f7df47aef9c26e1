// One problem's card: it checks an answer on the board of its game.

import { fill } from "../dom.js";
import { Game } from "./game.js";
import { keepAnswer, written } from "./kept.js";

export class Problem extends Game {
  listen() {
    super.listen();
    this.onClick({
      first: () => this.answerWinner("first"),
      second: () => this.answerWinner("second"),
      other: () => this.showVariant((this.variants.indexOf(this.variant) + 1) % this.variants.length),
    });
    this.part("values").addEventListener("submit", (event) => {
      event.preventDefault();
      this.answerValues(event.target.querySelector("input").value);
    });
  }

  showVariant(index) {
    super.showVariant(index);
    for (const name of ["text", "start", "question", "answer"]) this.part(name).textContent = this.variant[name];
    this.part("values").reset();
    // The author's hint and solution are about the author's numbers.
    for (const words of this.card.querySelectorAll("[data-authors]")) words.hidden = index > 0;
    for (const folded of this.card.querySelectorAll("details")) folded.open = false;
    this.part("values").hidden = !this.variant.values;
    this.part("winners").hidden = Boolean(this.variant.values);
    const other = this.part("other");
    other.hidden = this.variants.length < 2;
    other.textContent = other.dataset[index < this.variants.length - 1 ? "other" : "back"];
  }

  rest(pressed) {
    super.rest();
    for (const name of ["first", "second"]) this.part(name).setAttribute("aria-pressed", `${name === pressed}`);
    // An exam problem whose game is too large for the file has no starts.
    this.part("alone").hidden = !this.start;
    this.part("choice").hidden = !this.start || !this.variant.values;
  }

  keep(winner, words = "") {
    keepAnswer(this.number, this.variant.heaps.join(" "), winner, words);
  }

  judge(right, text = right ? this.texts.right : this.texts.wrong) {
    this.say("feedback", right ? `✓ ${text}` : text, `notice ${right ? "good" : "warn"}`);
    if (right) this.onSolved();
  }

  answerValues(typed) {
    const { values } = this.variant;
    // Any other word or sign may change the sense: "not 18", "S > 18".
    const numbers = (/^([\d\s,;()]|and|и|[sс]\s*=)*\.?$/i.test(typed) && typed.match(/\d+/g)) || [];
    const given = [...new Set(numbers.map(Number))];
    this.rest();
    if (given.length !== values.length || Math.max(...given) >= 1e15) {
      this.judge(false, values.length > 1 ? this.texts.twoValues : this.texts.oneValue);
      return;
    }
    this.keep("", given.join(" "));
    this.judge(given.every((value) => values.includes(value)));
  }

  answerWinner(seat) {
    this.rest(seat);
    this.keep(seat);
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
    this.keep("first", written(heaps, operation));
    const next = this.table.reply(this.start.turn, heaps, operation);
    if (next.heaps ? this.table.wins(next) : next.won) {
      this.judge(true, this.texts.rightMove);
      return;
    }
    const moves = next.heaps && { after: this.board.format(heaps), reply: this.board.format(next.heaps) };
    this.show(this.start);
    this.judge(false, moves ? fill(this.texts.refuted, moves) : this.texts.losesAtOnce);
  }
}
