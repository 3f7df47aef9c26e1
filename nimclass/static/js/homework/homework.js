// Brings the file to life. Which problems are solved is kept in this browser, if it allows that.

import { fill, stored } from "../dom.js";
import { Problem } from "./problem.js";
import { Table } from "./table.js";

const texts = document.querySelector("main").dataset;
const cards = [...document.querySelectorAll(".problem")];
const links = [...document.querySelectorAll("nav a")];
const KEY = `nimclass.solved.${texts.fingerprint}`;

function showScore(solved) {
  for (const list of [cards, links]) list.forEach((each, at) => each.classList.toggle("solved", solved.has(at)));
  document.getElementById("score").textContent = fill(texts.solved, { solved: solved.size, all: cards.length });
}

function begin() {
  const data = JSON.parse(document.getElementById("data").textContent);
  const tables = data.tables.map((table) => new Table(table));
  const solved = new Set(stored((storage) => JSON.parse(storage.getItem(KEY))));
  document.body.className = "live";
  data.problems.forEach((problem, at) => {
    new Problem(cards[at], problem, tables[problem.table], texts, () => {
      solved.add(at);
      stored((storage) => storage.setItem(KEY, JSON.stringify([...solved])));
      showScore(solved);
    });
  });
  showScore(solved);
}

if (document.getElementById("too-old").hidden) begin();
