// The pupil's page. The server has the truth; this keeps asking until the screen agrees with it.

import { csrfToken } from "../dom.js";
import { ASK_FOR_REPLY_MS, ASK_WHILE_WAITING_MS, HEARTBEAT_MS, TICK_MS } from "../timing.js";
import { Link } from "./link.js";
import { Outbox } from "./outbox.js";
import { Table } from "./table.js";

const COMPUTER_THINKS_MS = 600;
const COMPUTER_ROLLS_MS = 1000;
const NO_SCREEN_FOLLOWS = ["move", "roll", "ping"];
const MOVING_ON = ["next", "challenge", "new_partner"];

const page = document.getElementById("play");
const byId = (id) => document.getElementById(id);
const boardOf = (shown) => (shown ? shown.board : {});

let screen = JSON.parse(byId("first-screen").textContent);
let shownKey = screen.key;
// Stays on a game that is over until the pupil moves on, though the partner has begun the next.
let match = screen.match;
let movedOnFrom = null;
// The computer answers at once. This is the board before its answer, shown for a moment.
let beforeReply = null;
let drawn = {};
let drawnAt = 0;
let askForReply;
let sentAt = 0;
// Something that the server should have answered with a screen has had no such answer yet.
let outOfDate = false;
// The server has told of a change while we were waiting for it, so we ask once it has answered.
let syncIsDue = false;

const outbox = new Outbox();
const table = new Table(byId("table"), (heaps, operation) => {
  const { id, version } = match.board;
  outbox.put("move", { type: heaps ? "move" : "roll", match: id, version, heaps, operation });
  send(outbox.move);
  draw();
});
const link = new Link(page.dataset.messageUrl, {
  onMessage: receive,
  onReady: catchUp,
  onStatus: (reachable) => (byId("offline").hidden = reachable),
});

function send(message) {
  sentAt = Date.now();
  if (NO_SCREEN_FOLLOWS.includes(message.type)) return link.send(message);
  outOfDate = true;
  syncIsDue = false;
  link.send({ ...message, shown: shownKey, language: document.documentElement.lang, release: document.body.dataset.release });
}

function sync() {
  if (link.isWaiting) syncIsDue = true;
  else send({ type: "sync" });
}

function unanswered() {
  return outbox.move && !screen.paused ? [outbox.move, ...outbox.votes] : outbox.votes;
}

function catchUp() {
  unanswered().forEach(send);
  send({ type: "sync" });
}

function receive(message) {
  if (message.voted) takeVote(message.voted);
  if (message.type === "screen") takeScreen(message);
  if (message.type === "board") takeBoard(message.board);
  if (message.type === "ack") takeAck(message);
  if (message.type === "changed" || syncIsDue) sync();
  if (message.type === "gone") location.assign(page.dataset.joinUrl);
  if (message.type === "refused") byId("not-saved").hidden = message.reason !== "not_saved";
  // Without a socket nobody pushes the computer's reply, and the next poll may be seconds away.
  clearTimeout(askForReply);
  if (link.polling && message.type !== "refused" && isComputersTurn()) askForReply = setTimeout(sync, ASK_FOR_REPLY_MS);
  draw();
}

function takeVote({ type, choice, counted }) {
  if (!outbox.votes.some((vote) => vote.type === type && vote.choice === choice)) return;
  outbox.drop(type);
  byId("vote-late").hidden = counted;
}

function takeAck({ match: id, version, result, board }) {
  const isOurs = outbox.move && outbox.move.match === id && outbox.move.version === version;
  if (isOurs && result !== "paused") outbox.drop("move");
  byId("not-saved").hidden = true;
  if (result !== "saved" && result !== "repeated") sync();
  if (board) takeBoard(board);
}

function isComputersTurn() {
  return boardOf(match).status === "playing" && match.level && !match.seats.includes(match.board.turn) && !screen.paused;
}

function holdComputersReply() {
  const [before, board] = [drawn, boardOf(match)];
  if (board.id === before.id && board.version === before.version) return;
  const shownFor = Date.now() - drawnAt;
  [drawn, drawnAt] = [board, Date.now()];
  if (board.id !== before.id || !match.level || !match.seats.includes(board.turn)) return;
  if (before.status !== "playing" || board.status === "unfinished") return;
  // Its reply may overtake the acknowledgement of the pupil's own move, which was then never drawn.
  const turn = board.turn === "first" ? "second" : "first";
  const wasDrawn = before.turn === turn;
  beforeReply = wasDrawn ? before : { ...before, previous: before.heaps, heaps: board.previous, turn, roll: board.rolled, rolled: before.roll };
  const showReply = () => {
    beforeReply = null;
    draw();
  };
  setTimeout(showReply, (match.dice || board.rolled ? COMPUTER_ROLLS_MS : COMPUTER_THINKS_MS) - (wasDrawn ? shownFor : 0));
}

function takeBoard(board) {
  const known = [match, screen.match].filter((each) => boardOf(each).id === board.id);
  const behind = known.filter((each) => each.board.version < board.version);
  for (const each of behind) Object.assign(each, { board, partner_away: false, undone: false });
  // The challenge may be on offer once a game is over.
  const hasEnded = board.status !== "playing" && behind.some((each) => each.challenge || each.number >= each.of);
  if (!known.length || hasEnded) sync();
}

function takeScreen(next) {
  screen = next;
  outOfDate = false;
  if (!outbox.move) byId("not-saved").hidden = true;
  const shown = boardOf(match);
  const same = match && boardOf(next.match).id === shown.id;
  if (same && shown.version > next.match.board.version) next.match.board = shown;
  const isOver = match && shown.status !== "playing";
  const lingers = isOver && shown.id !== movedOnFrom && next.match && next.key === shownKey;
  if (same || !lingers) match = next.match;
  dropOutdatedMove();
  if (next.key === shownKey) return;
  if (next.html) showScreen(next.html);
  else fetchScreen();
}

/** A game that has gone on, ended or vanished has no use for a move made earlier. */
function dropOutdatedMove() {
  const { id, version } = boardOf(match);
  if (outbox.move && (outbox.move.match !== id || outbox.move.version < version)) outbox.drop("move");
}

/** `html` is the server's own template, in which users' text is already escaped. */
function showScreen(html) {
  const focused = document.activeElement.id;
  byId("screen").innerHTML = html;
  for (const token of page.querySelectorAll("[name=csrfmiddlewaretoken]")) token.value = csrfToken();
  if (focused && byId(focused)) byId(focused).focus();
  shownKey = page.querySelector(".who").dataset.key;
}

let fetching = false;
async function fetchScreen() {
  if (fetching) return;
  fetching = true;
  const { key } = screen;
  try {
    const response = await fetch(page.dataset.screenUrl);
    if (response.redirected) return location.assign(page.dataset.joinUrl);
    if (!response.ok) return;
    showScreen(await response.text());
    // The lesson may have moved on while we asked.
    if (shownKey !== screen.key) outOfDate = true;
    draw();
  } catch {
    // The next tick tries again.
    return;
  } finally {
    fetching = false;
  }
  if (screen.key !== key && screen.key !== shownKey) fetchScreen();
}

function draw() {
  holdComputersReply();
  const { id, status } = boardOf(match);
  const replyIsHeld = Boolean(beforeReply) && beforeReply.id === id;
  const choosing = screen.challenge && screen.key === shownKey && status !== "playing" && !replyIsHeld;
  page.classList.toggle("no-challenge", !choosing);
  page.classList.toggle("has-match", Boolean(match));
  table.show(replyIsHeld ? { ...match, board: beforeReply } : match, {
    paused: screen.paused,
    unsent: outbox.move,
    nextIsReady: id !== boardOf(screen.match).id,
    choosing,
  });
  for (const { type, choice, round } of outbox.votes) {
    for (const button of page.querySelectorAll(`[data-send="${type}"][data-round="${round}"]`)) {
      button.setAttribute("aria-pressed", button.dataset.choice === choice);
    }
  }
}

page.addEventListener("click", (event) => {
  byId("vote-late").hidden = true;
  const button = event.target.closest("[data-send]");
  if (!button || (button.dataset.ask && !window.confirm(button.dataset.ask))) return;
  const { send: type, choice, round, seat, hints } = button.dataset;
  const { id, version } = boardOf(match);
  if (choice) {
    const vote = { type, choice, round: Number(round) };
    outbox.put(type, vote);
    send(vote);
  } else if (type === "next" && id !== boardOf(screen.match).id) match = screen.match;
  else {
    if (MOVING_ON.includes(type)) movedOnFrom = id;
    send({ type, seat, hints, match: id, version });
  }
  draw();
});

setInterval(() => {
  const quiet = Date.now() - sentAt;
  // Only asking tells us of a new partner's arrival, or of an old one's absence.
  const waitsForPartner = boardOf(match).status === "playing" && !match.seats.includes(match.board.turn);
  if (!link.isFree) return;
  if (screen.key !== shownKey) fetchScreen();
  if (unanswered().length) unanswered().forEach(send);
  else if (link.polling || outOfDate || (screen.waiting && quiet >= ASK_WHILE_WAITING_MS)) {
    send({ type: "sync" });
  } else if (quiet >= HEARTBEAT_MS) send({ type: waitsForPartner ? "sync" : "ping" });
}, TICK_MS);

document.addEventListener("visibilitychange", () => document.hidden || catchUp());
window.addEventListener("online", catchUp);
dropOutdatedMove();
draw();
