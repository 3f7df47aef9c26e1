// A pupil's own game: the board and the text are two views of it, and the server checks both.

import { Board } from "../board/board.js";
import { fill, fromEnd } from "../dom.js";
import { checker, easeArrows, failure, post } from "./typing.js";

const RETRY_MS = 2000;

const form = document.getElementById("entry");
const texts = form.dataset;
const { partner, first, positions } = form.elements;
const part = (id) => document.getElementById(id);
let game = { typed: [], operations: [], offers: [], winner: null };
// What the real die showed for the next move, in a game with a roll.
let roll = "";

const board = new Board(form.querySelector(".board"), (heaps, operation) =>
  write([...game.typed, heaps], [...game.operations, roll || operation]),
);

const check = checker(
  async () => (await post(texts.check, new URLSearchParams({ positions: positions.value, roll }))).json(),
  (answer, error) => {
    const fault = answer ? answer.error : failure(error, texts);
    if (answer && !fault) game = answer;
    else game.offers = [];
    if (!answer) check(RETRY_MS);
    part("fault").textContent = fault || "";
    positions.setAttribute("aria-invalid", Boolean(answer && answer.error));
    say();
    if (game.typed.length) draw();
  },
);

function write(typed, operations = []) {
  game = { ...game, typed, operations, offers: [], winner: null };
  roll = "";
  const named = (index) => (operations[index - 1] ? ` {${operations[index - 1]}}` : "");
  positions.value = typed.map((heaps, index) => heaps.join(" ") + named(index)).join(" > ");
  positions.scrollTop = positions.scrollHeight;
  // The form's draft hears only of what is typed.
  positions.dispatchEvent(new Event("input", { bubbles: true }));
  check(0);
}

function draw() {
  const { typed, offers } = game;
  board.show({ heaps: fromEnd(typed), previous: fromEnd(typed, 2), start: typed[0], offers });
  for (const button of form.querySelectorAll("[data-face]")) button.setAttribute("aria-pressed", button.dataset.face === roll);
  part("undo").disabled = typed.length < 2;
  for (const button of form.querySelectorAll("[data-start]")) {
    button.setAttribute("aria-pressed", button.dataset.start === typed[0].join(" "));
  }
}

function say() {
  const seat = game.winner || (game.typed.length % 2 ? "first" : "second");
  const who = first.value && ((first.value === "me") === (seat === "first") ? "Me" : "Partner");
  part("progress").textContent = fill(texts[(game.winner ? "won" : "turn") + who], { number: game.typed.length || 1 });
  part("turn").hidden = !game.typed.length;
  // Once the moves tell who won, there is nothing to ask.
  part("winner").hidden = part("winner").disabled = Boolean(game.winner);
  if (part("rolls")) part("rolls").hidden = !game.typed.length || Boolean(game.winner);
  part("stranger").hidden = partner.value !== "other";
}

// After Back, an equal game may be the next one: the server must ask, and not take it for a repeat.
addEventListener("pageshow", () => {
  const digits = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => (byte % 16).toString(16));
  form.elements.id.value = `g${digits.join("")}`;
});
easeArrows(positions);
positions.addEventListener("input", () => check());
form.addEventListener("input", say);
form.addEventListener("change", say);
part("undo").addEventListener("click", () => write(game.typed.slice(0, -1), game.operations.slice(0, -1)));
for (const button of form.querySelectorAll("[data-start]")) {
  button.addEventListener("click", () => write([button.dataset.start.split(" ").map(Number)]));
}
form.addEventListener("click", ({ target }) => {
  if (!target.dataset.face) return;
  roll = target.dataset.face;
  check(0);
});
// From here on the check speaks of the moves.
for (const errors of positions.parentElement.querySelectorAll(".errorlist")) {
  part("fault").textContent = errors.textContent;
  errors.remove();
}
const firstError = form.querySelector(".errorlist, #fault:not(:empty)");
if (firstError) firstError.scrollIntoView({ block: "center" });
say();
if (positions.value) check(0);
