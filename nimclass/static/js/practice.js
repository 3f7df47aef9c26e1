// A game against the computer. The moves live in this tab's history entry, so a reload keeps them.

import { Board } from "./board/board.js";
import { movesOf, movesQuery, newRolls } from "./board/moves.js";
import { csrfToken, fill, fromEnd } from "./dom.js";
import { draft } from "./drafts.js";
import { startReplay } from "./replay.js";

// Long enough to see one's own move before the reply.
const THINKING_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 700;

const root = document.querySelector(".practice");
const texts = root.dataset;
const part = (name) => root.querySelector(`[data-part=${name}]`);
const start = JSON.parse(document.getElementById("start").textContent);
const board = new Board(part("game").querySelector(".board"), (heaps, operation) =>
  send([...moves, { heaps, operation }], THINKING_MS),
);
const kept = draft(location.pathname + location.search);
// The language switch leads from this page to itself, and makes a new history entry.
const carried = document.referrer === location.href && kept.read();
let { played: moves = [], rolls = newRolls() } = history.state || carried || {};
let latestRequest = 0;

function remember(played) {
  moves = played;
  history.replaceState({ played, rolls }, "");
  kept.write({ played, rolls });
}

function showTurn(text, look = "") {
  part("turn").textContent = text;
  part("turn").className = `turn ${look}`;
}

async function ask(played) {
  try {
    const response = await fetch(location.href, {
      method: "POST",
      headers: { "X-CSRFToken": csrfToken() },
      body: new URLSearchParams(movesQuery(played, rolls)),
    });
    return await response.json();
  } catch {
    return { error: texts.offline };
  }
}

async function send(played, pause = 0) {
  const request = ++latestRequest;
  remember(played);
  showTurn(texts.waiting);
  part("reply").textContent = "";
  part("problem").hidden = part("hint").hidden = true;
  const [state] = await Promise.all([ask(played), new Promise((done) => setTimeout(done, pause))]);
  if (request !== latestRequest) return;
  if (state.error) {
    part("reason").textContent = state.error;
    part("problem").hidden = false;
    part("problem").scrollIntoView({ block: "nearest" });
  } else {
    show(state);
  }
}

function show({ boards, operations, offers, hint, won, replay, roll, rolled }) {
  const heaps = fromEnd(boards);
  if (boards.length - 1 > moves.length && (board.hasNumbers || heaps.some(Boolean))) {
    part("reply").textContent = fill(texts.reply, { heaps: board.format(heaps, fromEnd(boards, 2)) });
  }
  remember(movesOf(boards, operations));
  board.show({ heaps, offers, previous: fromEnd(boards, 2), start, roll, rolled });
  part("game").hidden = Boolean(replay);
  part("again").classList.toggle("primary", Boolean(replay));
  part("replay").innerHTML = replay || "";
  if (replay) {
    showTurn(won ? texts.won : texts.lost, won ? "won" : "");
    startReplay(part("replay").querySelector(".replay"));
    part("again").focus();
  } else {
    showTurn(texts.yours, "mine");
    showHint(hint);
    // On a phone the menu gives way to the board.
    if (boards.length <= 2 && board.root.getBoundingClientRect().bottom > innerHeight) root.scrollIntoView();
  }
}

function showHint(hint) {
  part("hint").hidden = !hint;
  if (!hint) return;
  part("advice").textContent = hint.advice;
  part("tell").hidden = !hint.move;
  part("tell").onclick = () => {
    part("advice").textContent = hint.move;
    board.root.focus({ preventScroll: true });
    part("tell").hidden = true;
  };
}

part("retry").addEventListener("click", () => send(moves));
part("again").addEventListener("click", () => {
  if (part("game").hidden) rolls = newRolls();
  send([]);
});
send(moves);
