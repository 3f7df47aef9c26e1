// The game form: shows only the fields that the chosen moves need, and keeps the preview fresh.

import { element } from "./dom.js";

const PAUSE_MS = 300;
const form = document.querySelector("[data-preview]");
const moves = form.querySelector("[data-moves]");
const preview = form.querySelector("[data-preview-box]");
const addButton = form.querySelector("[data-add-move]");
const total = form.elements["moves-TOTAL_FORMS"];
const field = (move, name) => move.querySelector(`[name$="-${name}"]`);
const growing = form.querySelector("[data-growing]").dataset.growing.split(" ");
const valueOf = (control) => (control.type === "checkbox" ? control.checked : control.value);
const keptMoves = () => [...moves.querySelectorAll("[data-move]:not([hidden])")];

function showNeededFields() {
  for (const part of form.querySelectorAll("[data-when]")) {
    const when = Object.entries(JSON.parse(part.dataset.when));
    const isFilled = "shownIfFilled" in part.dataset && part.querySelector("input").value;
    part.hidden = !isFilled && !when.every(([name, values]) => values.includes(valueOf(form.elements[name])));
  }
  for (const move of keptMoves()) move.querySelector("[data-remove-move]").hidden = keptMoves().length === 1;
}

// Heaps that only grow need an ending, and it is nearly always this one.
function suggestEnding() {
  const grows = keptMoves().every((move) => growing.includes(field(move, "kind").value));
  if (grows && !form.elements.ending.value) set(form.elements.ending, "total_reaches");
}

let timer;
let loading = false;
let stale = false;

// One request at a time: solving a large game takes the server a few seconds.
async function refreshPreview() {
  stale = loading;
  if (loading) return;
  loading = true;
  try {
    const response = await fetch(form.dataset.preview, { method: "POST", body: new FormData(form) });
    if (!response.ok || response.redirected) throw new Error(response.statusText);
    preview.innerHTML = await response.text();
    const isAsked = preview.querySelector("[data-left-out]") || form.elements.keep_words.checked;
    form.querySelector("[data-keep-words]").hidden = !isAsked;
  } catch {
    preview.replaceChildren(element("p", { class: "notice warn" }, preview.dataset.offline));
  }
  loading = false;
  if (stale) refreshPreview();
  else preview.setAttribute("aria-busy", "false");
}

function changed() {
  showNeededFields();
  preview.setAttribute("aria-busy", "true");
  clearTimeout(timer);
  timer = setTimeout(refreshPreview, PAUSE_MS);
}

// The moves on the page follow the hidden fields, so a draft can bring them back.
function followHiddenFields() {
  const blank = form.querySelector("[data-new-move]").innerHTML;
  while (moves.children.length < total.value) {
    moves.insertAdjacentHTML("beforeend", blank.replace(/__prefix__/g, moves.children.length));
  }
  for (const move of moves.children) move.hidden = field(move, "DELETE").value === "True";
}

function set(control, value) {
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

addButton.addEventListener("click", () => {
  set(total, moves.children.length + 1);
  field(moves.lastElementChild, "kind").focus();
});

moves.addEventListener("click", ({ target }) => {
  const example = JSON.parse(target.dataset.example || "{}");
  for (const [name, value] of Object.entries(example)) set(form.elements[name], value);
  const move = target.closest("[data-remove-move]") && target.closest("[data-move]");
  if (!move) return;
  set(field(move, "DELETE"), "True");
  addButton.focus();
});

form.addEventListener("input", ({ target }) => {
  followHiddenFields();
  if (target.name.endsWith("-kind")) suggestEnding();
  if (target.name !== "name") changed();
});
followHiddenFields();
changed();
