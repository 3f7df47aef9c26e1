// The wall's playable board: wall/_board.html. The server works each game out afresh from its moves,
// and stores those that count.

import { Board } from "../board/board.js";
import { movesOf, movesQuery, newRolls } from "../board/moves.js";
import { csrfToken, element } from "../dom.js";

// Long enough for the class to see its own move before the reply.
const THINKING_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 900;
const LETTERS_IN_TRAIL = 60;

export class WallBoard {
  constructor(root) {
    this.root = root;
    this.texts = root.dataset;
    this.part = (name) => root.querySelector(`[data-part=${name}]`);
    this.fields = this.part("setup").elements;
    this.board = new Board(root.querySelector(".board"), (heaps, operation) => this.move({ heaps, operation }));
    this.requests = 0;
    this.part("undo").addEventListener("click", () => this.undo());
    this.fields.seat.addEventListener("change", () => this.begin());
    this.part("setup").addEventListener("submit", (event) => {
      event.preventDefault();
      this.begin();
    });
  }

  /** Shows the volunteer's game in play, or the game last played at `url` in this tab, or a new one. */
  open({ url, heaps, counts, id, ownSeat }) {
    const isCounted = counts !== undefined;
    this.nextHeaps = heaps;
    if (url === this.url && isCounted === this.counts) return;
    Object.assign(this, { url, counts: isCounted, shown: null });
    const kept = !this.counts && JSON.parse(sessionStorage.getItem(url));
    this.game = kept || { heaps, id, seat: ownSeat || "", moves: [], rolls: newRolls() };
    this.root.classList.toggle("counts", this.counts);
    this.fields.heaps.value = this.game.heaps;
    this.fields.seat.value = this.game.seat;
    this.load(this.game);
  }

  /** Begins the next volunteer's game. */
  challenge(seat) {
    const bytes = [...crypto.getRandomValues(new Uint8Array(8))];
    const id = `g${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
    this.load({ heaps: this.nextHeaps, seat, id, moves: [] });
  }

  get isToMove() {
    return !this.root.hidden && Boolean(this.board.tool);
  }

  /** Whether one number is not enough to name a move of stones. */
  get needsHeap() {
    return this.board.start.length > 1 || this.board.heaps.filter(Boolean).length > 1;
  }

  /** Chooses the move that these digits name, or none. Returns whether there is one. */
  type(digits) {
    const board = this.board;
    if (!this.isToMove) return false;
    const heaps = board.heaps.map((_, heap) => heap).filter((heap) => board.heaps[heap] || board.offers[0].kind === "add");
    const ways = board.hasNumbers ? [] : board.offers.flatMap((_, tool) => heaps.map((heap) => [tool, heap]));
    // A heap is named by its size: the longest that fits, and leaves a digit for the move.
    const nameOf = ([, heap], at) => `${board.offers.length > 1 ? at + 1 : this.needsHeap ? board.heaps[heap] : ""}`;
    const named = ways.map((way, at) => [nameOf(way, at), ...way]).filter(([name]) => digits.startsWith(name));
    named.sort(([a], [b]) => (a === digits) - (b === digits) || b.length - a.length);
    const [name, tool, heap] = named[0] || ["", 0];
    const numbers = [...digits.slice(name.length)];
    board.useTool(tool);
    const isNamed = (move, at) => (board.look === "squares" ? move.heaps.join("") : `${at + 1}`) === digits;
    if (board.hasNumbers) board.tool.move = board.tool.moves.find(isNamed) || null;
    else if (digits && heap !== undefined && board.tool.canUse(heap)) board.tool.tap(heap);
    const count = board.hasNumbers ? 0 : board.tool.dials().length;
    for (let at = 0; at < count && numbers.length; at++) {
      const [dial, number] = [board.tool.dials()[at], Number(numbers.splice(0, at + 1 < count ? 1 : Infinity).join(""))];
      if (!dial.values.includes(number)) return this.type("");
      dial.set(number);
    }
    board.draw();
    return Boolean(board.tool.result());
  }

  /** Makes the move that is chosen. Returns whether there was one. */
  confirm() {
    const isChosen = this.isToMove && !this.board.part("confirm").disabled;
    if (isChosen) this.board.confirm();
    return isChosen;
  }

  begin() {
    const rolls = this.shown && this.shown.winner ? newRolls() : this.game.rolls;
    this.load({ heaps: this.fields.heaps.value, seat: this.fields.seat.value, moves: [], rolls });
  }

  move(move) {
    if (this.game.seat) this.say(this.texts.computerToMove);
    this.load({ ...this.game, moves: [...this.game.moves, move] }, "move");
  }

  /** How many moves remain once a person's last move, and any reply to it, is taken back. */
  get movesAfterUndo() {
    const { seat, moves } = this.game;
    const lastWasOurs = !seat || (moves.length % 2 === 1) === (seat === "first");
    return moves.length - (lastWasOurs ? 1 : 2);
  }

  undo() {
    this.load({ ...this.game, moves: this.game.moves.slice(0, this.movesAfterUndo) }, "undo");
  }

  /** Takes back a volunteer's move that was just typed. Returns whether there was one. */
  undoTyped() {
    const can = this.counts && this.isToMove && !this.part("undo").disabled;
    if (can) this.undo();
    return can;
  }

  async ask({ heaps, seat, moves, id, rolls = "" }, action) {
    const body = new URLSearchParams({ heaps, ...movesQuery(moves, rolls), ...(seat && { seat }), ...(id && { game: id, [action]: "" }) });
    const stored = { method: "POST", body, headers: { "X-CSRFToken": csrfToken() } };
    try {
      return await (await (id ? fetch(this.url, stored) : fetch(`${this.url}?${body}`))).json();
    } catch {
      return { error: this.texts.offline };
    }
  }

  async load(game, action = "show") {
    const request = ++this.requests;
    const pause = action === "move" && game.seat ? THINKING_MS : 0;
    this.root.setAttribute("aria-busy", "true");
    const [answer] = await Promise.all([this.ask(game, action), new Promise((done) => setTimeout(done, pause))]);
    if (request !== this.requests) return;
    this.part("error").hidden = !answer.error;
    this.part("error").textContent = answer.error || "";
    if (!answer.error) {
      this.game = { ...game, moves: movesOf(answer.boards, answer.operations) };
      Object.assign(this, { shown: answer, action });
      if (!this.counts) sessionStorage.setItem(this.url, JSON.stringify(this.game));
    }
    if (this.shown) this.draw(this.shown);
    this.root.removeAttribute("aria-busy");
  }

  draw({ rules, look, boards, turn, winner, offers, roll, rolled }) {
    const { seat } = this.game;
    const [heaps, previous] = [...boards].reverse();
    this.part("rules").textContent = rules;
    this.part("undo").disabled = this.movesAfterUndo < 0 || (this.counts && this.action !== "move");
    this.board.look = look;
    this.board.show({ heaps, previous, start: boards[0], ...(this.counts && !seat ? {} : { offers, roll, rolled }) });
    this.root.closest(".wall").classList.toggle("in-game", Boolean(this.counts && seat && !winner));
    const keys = this.board.hasNumbers || this.board.offers.length > 1 ? "keysMove" : this.needsHeap ? "keysHeap" : "keysTake";
    this.part("keys").textContent = this.board.tool ? this.texts[look === "squares" ? "keysSquare" : keys] : "";
    if (this.counts && !seat) this.say(this.texts.whoStarts);
    else if (!seat) this.say(this.texts[winner ? `${winner}Wins` : `${turn}ToMove`], winner ? "won" : turn);
    else if (winner) this.say(winner === seat ? this.texts.weWin : this.texts.computerWins, winner === seat ? "won" : "");
    else this.say(this.texts.ourMove, seat);
    this.drawTrail(boards);
  }

  say(text, look = "") {
    Object.assign(this.part("turn"), { textContent: text, className: `turn ${look}` });
  }

  drawTrail(boards) {
    const steps = boards.map((heaps, made) => {
      const text = boards[0].length === 1 && heaps.length === 1 ? `${heaps[0]}` : this.board.format(heaps);
      return element("span", { class: made > 0 && (made % 2 ? "first" : "second") }, made ? `→ ${text}` : text);
    });
    let letters = 0;
    const fitting = [...steps].reverse().filter((step, at) => (letters += step.textContent.length) <= LETTERS_IN_TRAIL || !at);
    const cut = fitting.length < steps.length ? [element("span", {}, "…")] : [];
    this.part("trail").replaceChildren(...cut, ...fitting.reverse());
  }
}
