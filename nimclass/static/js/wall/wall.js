// The wall, and when its board is shown.

import { fit } from "../fit.js";
import { WallBoard } from "./board.js";
import { Keys } from "./keys.js";
import "./rolls.js";

const wall = document.querySelector(".wall");
const panel = document.getElementById("wall-board");
const board = new WallBoard(panel);
const keys = new Keys(board, wall.querySelector(".typed"));
let place = null;
let boardIsAlone = false;

/** The footer's button tells of the slide, since every refresh keeps it current. */
function arrange() {
  const button = document.getElementById("board");
  const slide = button ? button.dataset : {};
  if (slide.place !== place) {
    place = slide.place;
    boardIsAlone = false;
  }
  const beside = "beside" in slide && !boardIsAlone;
  wall.classList.toggle("board-alone", boardIsAlone);
  wall.classList.toggle("board-beside", beside);
  panel.hidden = !boardIsAlone && !beside;
  if (button) button.setAttribute("aria-pressed", boardIsAlone);
  if (!panel.hidden) board.open(slide);
  fit();
  keys.catchUp();
}

document.addEventListener("click", (event) => {
  const seat = event.target.closest("[data-seat]");
  if (seat) board.challenge(seat.dataset.seat);
  if (event.target.id !== "board") return;
  boardIsAlone = !boardIsAlone;
  arrange();
});

new MutationObserver(arrange).observe(wall, { childList: true, subtree: true, attributeFilter: ["aria-busy"] });
arrange();
