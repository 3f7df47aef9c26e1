// Brings the file to life. Which problems are solved is kept in this browser, if it allows that.

import { fill, stored } from "../dom.js";
import { Problem } from "./problem.js";
import { Table } from "./table.js";

const texts = document.querySelector("main").dataset;
const cards = [...document.querySelectorAll(".problem")];
const links = [...document.querySelectorAll("nav a")];
// A key for each tick, so that no tab overwrites another's.
const keys = texts.fingerprints.split(" ").map((fingerprint) => `nimclass.tick.${fingerprint}`);
const unsaved = new Set();

function showScore() {
  const ticks = keys.map((key) => unsaved.has(key) || Boolean(stored((storage) => storage.getItem(key))));
  for (const list of [cards, links]) list.forEach((each, at) => each.classList.toggle("solved", ticks[at]));
  const solved = ticks.filter(Boolean).length;
  document.getElementById("score").textContent = fill(texts.solved, { solved, all: cards.length });
}

function begin() {
  const [problems, ...written] = document.getElementById("data").children;
  const tables = written.map((script) => {
    // A large file opens sooner if each is read at its first use.
    let table;
    return () => (table = table || new Table(JSON.parse(script.textContent)));
  });
  document.body.className = "live";
  JSON.parse(problems.textContent).forEach((problem, at) => {
    new Problem(cards[at], problem, tables[problem.table], texts, () => {
      if (stored((storage) => storage.setItem(keys[at], "1")) === null) unsaved.add(keys[at]);
      showScore();
    });
  });
  addEventListener("storage", showScore);
  showScore();
}

if (document.getElementById("too-old").hidden) begin();
