// Stepping through a played game: matches/_replay.html.

import { Board } from "./board/board.js";

const MOVE_MS = 1100;

export function startReplay(root) {
  const plies = [...root.querySelectorAll(".ply")];
  const boards = plies.map((ply) => ply.dataset.heaps.split(",").map(Number));
  const board = new Board(root.querySelector(".board"));
  const list = root.querySelector(".plies");
  let shown = 0;

  function show(number) {
    shown = Math.min(Math.max(number, 0), plies.length - 1);
    board.show({ heaps: boards[shown], previous: boards[shown - 1], start: boards[0], roll: plies[shown].dataset.roll });
    root.querySelector("[data-part=caption]").textContent = plies[shown].dataset.caption;
    for (const ply of root.querySelectorAll(".ply[aria-current]")) ply.removeAttribute("aria-current");
    plies[shown].setAttribute("aria-current", "step");
    // Only the list scrolls, so that the board stays in view.
    list.scrollTop = plies[shown].offsetTop - list.clientHeight / 2;
  }

  plies.forEach((ply, number) => ply.addEventListener("click", () => show(number)));
  for (const button of root.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => show(shown + Number(button.dataset.step)));
  }
  root.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) show(shown + step);
  });
  // An address may name the move to open at.
  show(Number(location.hash.slice(1)) || Number(root.dataset.opensAt));
  // A game to watch plays by itself, until somebody takes over.
  if (root.closest("[data-plays]")) {
    show(0);
    const timer = setInterval(() => (shown < plies.length - 1 ? show(shown + 1) : clearInterval(timer)), MOVE_MS);
    for (const name of ["click", "keydown"]) root.addEventListener(name, () => clearInterval(timer));
  }
}

document.querySelectorAll(".replay").forEach(startReplay);
