// The grid in which a teacher types a whole class's games, by keyboard alone.

import { fill } from "../dom.js";
import { draft } from "../drafts.js";
import { Row, bodyOf } from "./grid-row.js";
import { failure, post } from "./typing.js";

const SPARE_ROWS = 3;

const form = document.getElementById("grid");
const afterPositions = form.classList.contains("with-rolls") ? "rolls" : "winner";
const ENTER_GOES = { round: "first", first: "second", second: "positions", positions: afterPositions, rolls: "winner" };
const texts = form.dataset;
const url = form.getAttribute("action");
const refusal = document.getElementById("refusal");
const question = document.getElementById("question");
const kept = draft(url);
const rows = [];
// Every row that this tab has had. The draft's other rows are another tab's.
const ownIds = new Set();
let isSaving = false;
const filled = () => rows.filter((row) => !row.isEmpty);
const rowOf = (node) => rows.find((row) => row.node.contains(node));

function addRow(values) {
  const row = new Row(url, values, (each) => rows.slice(0, rows.indexOf(each)).filter((other) => !other.isEmpty));
  ownIds.add(row.values.id);
  rows.push(row);
  document.getElementById("rows").append(row.node);
}

function keep(typed) {
  const others = (kept.read() || []).filter((values) => !ownIds.has(values.id));
  kept.write([...others, ...typed.map((row) => row.values)]);
}

/** Keeps empty rows at the end, and the filled ones in the draft. */
function tidy() {
  while (rows.length < SPARE_ROWS || rows.slice(-SPARE_ROWS).some((row) => !row.isEmpty)) {
    addRow(rows.length ? { round: rows[rows.length - 1].values.round } : {});
  }
  const typed = filled();
  document.getElementById("count").textContent = typed.length ? fill(texts.count, { count: typed.length }) : "";
  keep(typed);
}

function refuse(text) {
  refusal.textContent = text;
  refusal.hidden = false;
}

/** With `sure`, the teacher has read the warnings. */
async function save(sure) {
  const typed = filled();
  if (isSaving) return;
  if (!typed.length) return refuse(texts.empty);
  const sent = typed.map((row) => JSON.stringify(row.values));
  const body = bodyOf(typed);
  body.set("save", "1");
  if (sure) body.set("sure", "1");
  isSaving = true;
  const answer = await post(url, body)
    .then((response) => response.json())
    .catch((error) => ({ error: failure(error, texts) }));
  if (answer.saved) {
    // What was typed while the answer was on its way is not saved yet.
    keep(filled().filter((row) => !sent.includes(JSON.stringify(row.values))));
    return location.reload();
  }
  isSaving = false;
  question.hidden = !answer.ask;
  refusal.hidden = true;
  if (!answer.ask) refuse(answer.error || texts.faulty);
  (answer.rows || []).forEach((result, index) => typed[index].show({ ...result, insist: true }));
  const invalid = form.querySelector("[aria-invalid=true]");
  if (invalid) invalid.focus();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  save(false);
});

document.getElementById("sure").addEventListener("click", () => save(true));

form.addEventListener("input", ({ target }) => {
  refusal.hidden = question.hidden = true;
  if (target.name === "round") {
    for (const row of rows.slice(rows.indexOf(rowOf(target)))) if (row.isEmpty) row.cells.round.value = target.value;
  }
  tidy();
});

form.addEventListener("click", ({ target }) => {
  const row = target.type === "button" && rowOf(target);
  if (!row) return;
  rows.splice(rows.indexOf(row), 1);
  row.node.remove();
  question.hidden = true;
  for (const other of filled()) if (other.opener === row.opener) other.check();
  tidy();
});

form.addEventListener("keydown", (event) => {
  const row = rowOf(event.target);
  const { name } = event.target;
  if (!row || !name || event.isComposing) return;
  const beside = (step) => (rows[rows.indexOf(row) + step] || { cells: {} }).cells;
  let next;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  else if (event.key === "Enter") next = row.cells[ENTER_GOES[name]] || beside(1).first;
  else if (event.key === "ArrowDown" && name !== "round") next = beside(1)[name];
  else if (event.key === "ArrowUp" && name !== "round") next = beside(-1)[name];
  else return;
  event.preventDefault();
  if (next) next.focus();
});

for (const values of kept.read() || []) addRow(values);
tidy();
rows.find((row) => row.isEmpty).cells.first.focus({ preventScroll: true });
