// Brings the file to life. Which problems are solved is kept in this browser, if it allows that.

import { fill, stored } from "../dom.js";
import { Round } from "./game.js";
import { Problem } from "./problem.js";
import { startSending } from "./sending.js";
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
  startSending(document.getElementById("send"), Boolean(texts.fingerprints));
  const entries = JSON.parse(problems.textContent);
  if (!texts.fingerprints) {
    new Round(cards[0], 1, entries[0], tables[0], texts);
    return;
  }
  entries.forEach((problem, at) => {
    new Problem(cards[at], at + 1, problem, tables[problem.table], texts, () => {
      if (stored((storage) => storage.setItem(keys[at], "1")) === null) unsaved.add(keys[at]);
      showScore();
    });
  });
  addEventListener("storage", showScore);
  document.getElementById("send").addEventListener("forgotten", () => keys.forEach((key) => stored((storage) => storage.removeItem(key))));
  showScore();
}

// Nothing may touch the storage before the first frame. If a file asks sooner, Chromium at times
// gives it one that is empty and silently keeps nothing.
if (document.getElementById("too-old").hidden) requestAnimationFrame(begin);
