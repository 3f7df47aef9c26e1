// Draws a heap as stones, in groups of five.

import { element } from "../dom.js";

const SVG = "http://www.w3.org/2000/svg";
// Past this, stones would be specks: the number and the number field carry the heap.
const MOST_DRAWN = 320;

/** The class that sets the size of a stone, so that these heaps fit a phone. */
export function sizeClass(heaps) {
  const largest = Math.max(0, ...heaps);
  const total = heaps.reduce((sum, stones) => sum + stones, 0);
  if (largest <= 5 || (largest > 7 && total <= 21)) return "large";
  if (largest <= 7) return "row-of-seven";
  if (total <= 70) return total > 40 && heaps.length > 1 ? "crowded" : "medium";
  return total <= 200 ? "dense" : "tiny";
}

function stone(classes, index) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 44 44");
  picture.classList.add("stone", ...classes.filter(Boolean));
  if (index !== undefined) picture.dataset.stone = index;
  picture.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", "#stone");
  return picture;
}

/** `look` marks stones `from`–`to` as picked, a `cut`, and stones to be `added` or just `gone`. */
export function drawStones(count, { from, to, cut, added = 0, gone = 0 }) {
  const stones = [];
  const skipped = Math.max(0, count - MOST_DRAWN);
  for (let index = skipped; index < count; index++) {
    stones.push(stone([index >= from && index < to && "picked", index === cut && "after-cut"], index));
  }
  for (let extra = 0; extra < added + gone && stones.length < MOST_DRAWN; extra++) {
    stones.push(stone([added ? "added" : "gone"]));
  }
  const fives = [];
  while (stones.length) fives.push(element("span", { class: "five" }, ...stones.splice(0, 5)));
  return element("div", { class: "heap-stones", "aria-hidden": "true" }, skipped > 0 && "…", ...fives);
}
