// A card's board, on which one plays the computer or a friend. Every game is kept, move by move.

import { Board } from "../board/board.js";
import { element, fill, fromEnd } from "../dom.js";
import { keptGames, newGame, newId } from "./kept.js";

// Long enough to see one's own move before the reply.
const THINKING_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 700;
const sameName = (name) => name.toLowerCase().replace(/ё/g, "е");

export class Game {
  constructor(card, number, { look, variants, forTwo }, readTable, texts, onSolved) {
    Object.assign(this, { card, number, variants, forTwo, readTable, texts, onSolved });
    this.part("asked").after(document.getElementById("controls").content.cloneNode(true));
    const board = card.querySelector(".board");
    board.dataset.look = look;
    this.board = new Board(board, (heaps, operation) => {
      this.untouched = "";
      this.onMove(heaps, operation);
    });
    this.choice = this.part("choice").querySelector("select");
    this.names = [...this.part("friends").querySelectorAll("input")];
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

  onClick(actions) {
    for (const [name, action] of Object.entries(actions)) this.part(name).addEventListener("click", action);
  }

  listen() {
    this.onClick({ me: () => this.play(true), computer: () => this.play(false) });
    this.choice.addEventListener("change", () => this.rest());
    this.part("together").addEventListener("toggle", () => this.offerNames());
    this.part("friends").addEventListener("submit", (event) => {
      event.preventDefault();
      this.playTogether(this.names.map((input) => input.value.replace(/\s+/g, " ").trim()));
    });
  }

  showVariant(index) {
    this.variant = this.variants[index];
    this.choice.replaceChildren(...this.variant.starts.map(({ heaps }) => element("option", {}, `(${heaps.join(", ")})`)));
    this.rest();
  }

  /** Drops the answer or the game in progress, and shows the start. */
  rest() {
    clearTimeout(this.thinking);
    for (const name of ["feedback", "turn", "reply"]) this.part(name).hidden = true;
    this.card.querySelector(".controls").classList.remove("in-use");
    this.board.root.hidden = !this.start;
    this.part("together").hidden = !this.start || !this.forTwo;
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

  /** `players` are as `newGame` takes them. */
  begin(players, open) {
    this.rest();
    this.card.querySelector(".controls").classList.add("in-use");
    // A second tap, before anybody has moved, begins the same game.
    const setUp = JSON.stringify([players, this.start.heaps]);
    if (setUp !== this.untouched) this.id = newId();
    this.untouched = setUp;
    this.log = newGame(this.id, this.number, players, this.start.heaps);
    open();
    // On a phone the story gives way to the board.
    if (this.board.root.getBoundingClientRect().bottom > innerHeight) this.part("status").scrollIntoView();
  }

  play(personOpens) {
    this.begin(personOpens ? ["", null] : [null, ""], () => {
      this.say("reply", "");
      if (personOpens) this.giveTurn(this.start);
      else this.letComputerMove("", this.start.heaps);
    });
  }

  giveTurn(state, previous) {
    this.onMove = (heaps, operation) => {
      this.log(heaps, operation);
      this.letComputerMove(state.turn, heaps, operation);
    };
    if (this.show(state, previous)) this.say("turn", this.texts.yours, "turn mine");
    else this.endAlone(this.table.wins(state));
  }

  letComputerMove(turn, heaps, operation) {
    const next = this.table.reply(turn, heaps, operation);
    this.part("reply").textContent = "";
    if (!next.heaps) {
      this.endAlone(next.won);
      return;
    }
    // It is kept before it is shown, so closing the page escapes no defeat.
    this.log(next.heaps, next.operation);
    this.say("turn", this.texts.waiting, "turn");
    this.thinking = setTimeout(() => {
      if (this.board.hasNumbers || next.heaps.some(Boolean)) {
        this.part("reply").textContent = fill(this.texts.reply, { heaps: this.board.format(next.heaps, heaps) });
      }
      this.giveTurn(next, heaps);
    }, THINKING_MS);
  }

  endAlone(won) {
    this.say("turn", won ? this.texts.won : this.texts.lost, won ? "turn won" : "turn");
  }

  /** The pair that played last, in each other's seats. */
  offerNames() {
    const last = fromEnd(keptGames().filter(({ players }) => !players.includes(null)));
    if (last && !this.names.some((input) => input.value)) this.names.forEach((input, at) => (input.value = last.players[1 - at]));
  }

  playTogether(players) {
    if (players.includes("") || sameName(players[0]) === sameName(players[1])) this.say("feedback", this.texts.twoNames, "notice warn");
    else this.begin(players, () => this.handOver(this.start, players, 0));
  }

  handOver(state, players, seat, previous) {
    this.onMove = (heaps, operation) => {
      this.log(heaps, operation);
      const next = this.table.handOver(state.turn, heaps, operation);
      if (next.heaps) this.handOver(next, players, 1 - seat, state.heaps);
      else this.endTogether(players, next.won ? seat : 1 - seat);
    };
    this.show(state, previous);
    this.say("turn", fill(this.texts.turnOf, { name: players[seat] }), `turn mine seat-${seat + 1}`);
  }

  endTogether(players, winner) {
    this.card.querySelector(".controls").classList.remove("in-use");
    this.say("turn", fill(this.texts.winner, { name: players[winner] }), "turn won");
    this.names.forEach((input, at) => (input.value = players[1 - at]));
  }
}

/** A round's page asks nothing. It offers its starts in turn, each from both seats. */
export class Round extends Game {
  showVariant(index) {
    super.showVariant(index);
    for (const name of ["winners", "values", "other"]) this.part(name).hidden = true;
    this.part("choice").hidden = this.variant.starts.length < 2;
    this.part("alone").hidden = this.forTwo;
    this.part("together").open = true;
    this.offerStart();
    this.rest();
  }

  offerStart() {
    const games = keptGames().length;
    if (this.forTwo) this.choice.selectedIndex = Math.floor(games / 2) % this.variant.starts.length;
  }

  endTogether(players, winner) {
    super.endTogether(players, winner);
    this.offerStart();
  }
}
