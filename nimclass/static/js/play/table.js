// The match on the pupil's screen: whose turn it is, the board, and what can be done next.

import { Board, formatHeaps } from "../board/board.js";
import { fill } from "../dom.js";

export class Table {
  constructor(root, onMove) {
    this.root = root;
    this.texts = root.dataset;
    this.levels = JSON.parse(document.getElementById("levels").textContent);
    this.part = (name) => root.querySelector(`[data-part="${name}"]`);
    this.board = new Board(root.querySelector(".board"), onMove);
  }

  /** Our move stays on the board as we left it while it is `unconfirmed`, or `computerThinks`. */
  show(match, { paused, unconfirmed, computerThinks, nextIsReady }) {
    const sending = unconfirmed || computerThinks;
    this.root.hidden = !match;
    document.body.classList.toggle("my-turn", false);
    if (!match) return;
    const { board, seats } = match;
    const playing = board.status === "playing";
    const shared = seats.length === 2;
    const mine = playing && !paused && !sending && seats.includes(board.turn);
    document.body.classList.toggle("my-turn", mine);

    const turn = this.part("turn");
    const meanwhile = unconfirmed ? this.texts.sending : fill(this.texts.toMove, { name: this.texts.computer });
    this.write(turn, sending ? meanwhile : this.headline(match, paused));
    turn.classList.toggle("mine", mine);
    turn.classList.toggle("won", !sending && seats.includes(board.winner));
    this.write(this.part("players"), this.players(match));
    this.write(this.part("last"), sending || !board.previous.length ? "" : this.lastMove(board));
    this.write(this.part("hint"), mine && board.hint ? this.hint(board) : "");

    this.part("after").hidden = playing || paused || sending;
    const more = shared || nextIsReady || match.number < match.of;
    this.part("next").textContent = more ? this.texts.next : this.texts.playOn;
    this.part("done").hidden = more;
    this.part("ready").hidden = !nextIsReady;
    this.part("undo").hidden =
      !shared || match.undone || !board.previous.length || board.status === "unfinished";
    this.part("give-up").hidden = !playing;
    this.part("away").hidden = !playing || !match.partner_away || paused;

    // Drawing again would throw away stones that the pupil has picked.
    const drawn = `${board.id} ${board.version} ${mine}`;
    if (sending) this.drawn = null;
    else if (drawn !== this.drawn) {
      this.drawn = drawn;
      this.board.show({ ...board, offers: mine ? board.offers : [] });
    }
  }

  /** A screen reader reads a live text out whenever it is written, changed or not. */
  write(node, text) {
    if (node.textContent !== text) node.textContent = text;
  }

  name({ names }, seat) {
    return names[seat] || this.texts.computer;
  }

  headline(match, paused) {
    const { board, seats } = match;
    if (board.status === "unfinished") return this.texts.unfinished;
    if (board.status === "playing" && paused) return this.texts.paused;
    const seat = board.winner || board.turn;
    const me = seats.length === 1 && seats[0] === seat;
    if (me) return board.winner ? this.texts.youWin : this.texts.yourTurn;
    return fill(board.winner ? this.texts.wins : this.texts.toMove, { name: this.name(match, seat) });
  }

  players(match) {
    const count = fill(match.number > match.of ? this.texts.extraGame : this.texts.game, match);
    if (match.seats.length === 2) return `${count} ${fill(this.texts.shared, match.names)}`;
    const [seat] = match.seats;
    const against = match.level
      ? fill(this.texts.againstComputer, { level: this.levels[match.level] })
      : fill(this.texts.against, { name: this.name(match, seat === "first" ? "second" : "first") });
    return `${count} ${against} ${this.texts[seat]}`;
  }

  lastMove({ previous, heaps }) {
    return fill(this.texts.last, {
      before: formatHeaps(previous, heaps),
      after: formatHeaps(heaps, previous),
    });
  }

  hint({ hint: [heaps] }) {
    return heaps ? fill(this.texts.hint, { heaps: formatHeaps(heaps) }) : this.texts.noHint;
  }
}
