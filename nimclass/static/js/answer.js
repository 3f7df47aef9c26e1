// One question of the lesson: the board writes the move into the form, and sends it.

import { Board } from "./board/board.js";

const CHECK_EVERY_MS = 4000;

const form = document.getElementById("answer");
const part = (id) => document.getElementById(id);
let isSending = false;

function useBoard({ heaps, offers }) {
  const { winner, written } = form.elements;
  const board = new Board(form.querySelector(".board"), (left, operation) => {
    written.value = left.join(" ") + (operation ? ` {${operation}}` : "");
    part("send").click();
  });
  board.part("confirm").textContent = form.dataset.confirmMove;

  function draw() {
    const choosesMove = winner.value === "first" && offers.length > 0;
    board.show({ heaps, offers: choosesMove ? offers : [] });
    board.part("controls").hidden = !choosesMove;
    part("send").hidden = choosesMove || !winner.value;
    written.value = "";
  }

  // The board's own number fields send events too.
  form.addEventListener("input", ({ target }) => target.name === "winner" && draw());
  window.addEventListener("pageshow", draw);
  draw();
}

if (part("board")) useBoard(JSON.parse(part("board").textContent));

form.addEventListener("submit", () => (isSending = true));

// Asking keeps the pupil present, and brings them back when the class has moved on.
setInterval(async () => {
  const response = await fetch(location.href, { method: "HEAD", redirect: "manual" }).catch(() => null);
  if (response && response.type === "opaqueredirect" && !isSending) location.assign(form.dataset.lessonUrl);
}, CHECK_EVERY_MS);
