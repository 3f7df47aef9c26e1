// The map that a class colours from the end. The page holds only the moves: each colour is deduced.

import { fill, stored } from "../dom.js";

const SIGNS = { winning: "+", losing: "−" };
const MOST_NAMED = 5;

// A custom element, so that it sets itself up again whenever a live refresh replaces it.
class ColouringMap extends HTMLElement {
  connectedCallback() {
    this.key = `colouring/${this.dataset.key}`;
    this.spots = [...this.querySelectorAll(".spot")].map((node) => ({
      node,
      name: node.dataset.name.replace(/ /g, "\u00a0"),
      followers: node.dataset.followers.split(" ").filter(Boolean).map(Number),
    }));
    this.onclick = (event) => this.press(event.target);
    this.onkeydown = (event) => {
      if (!["Enter", " "].includes(event.key) || !event.target.matches(".spot")) return;
      event.preventDefault();
      event.stopPropagation();
      this.press(event.target);
    };
    this.load();
  }

  press(target) {
    const tapped = this.spots.findIndex((spot) => spot.node.contains(target));
    if (tapped >= 0) this.colour(tapped);
    else if (target.dataset.do === "clear") this.colours.clear();
    else if (target.dataset.do === "finish") this.spots.forEach((_, index) => this.colour(index));
    else if (!target.closest(".picture")) return;
    this.current = tapped;
    stored((storage) => storage.setItem(this.key, JSON.stringify([this.current, ...this.colours.keys()])));
    this.draw();
  }

  /** Colours a spot, if the colours so far decide it. */
  colour(index) {
    const next = this.spots[index].followers.map((follower) => this.colours.get(follower));
    if (!next.length) this.colours.set(index, "misere" in this.dataset ? "winning" : "losing");
    else if (next.includes("losing")) this.colours.set(index, "winning");
    else if (next.every(Boolean)) this.colours.set(index, "losing");
  }

  /** Only the taps are kept, so a game that was edited since cannot get a wrong colour. */
  load() {
    const [current, ...coloured] = stored((storage) => [...JSON.parse(storage.getItem(this.key))]) || [];
    this.colours = new Map();
    this.current = this.spots[current] ? current : -1;
    coloured.filter((index) => this.spots[index]).forEach((index) => this.colour(index));
    this.draw();
  }

  draw() {
    const followers = this.current < 0 ? [] : this.spots[this.current].followers;
    const labels = { winning: this.dataset.labelWinning, losing: this.dataset.labelLosing };
    this.classList.toggle("has-current", this.current >= 0);
    this.spots.forEach(({ node, name }, index) => {
      const colour = this.colours.get(index);
      node.dataset.colour = colour || "blank";
      node.classList.toggle("current", index === this.current);
      node.classList.toggle("follower", followers.includes(index));
      node.querySelector(".sign").textContent = SIGNS[colour] || (index === this.current ? "?" : "");
      node.setAttribute("aria-label", colour ? `${name}: ${labels[colour]}` : name);
    });
    for (const move of this.querySelectorAll(".move")) {
      move.classList.toggle("current", Number(move.dataset.source) === this.current);
    }
    this.querySelector(".says").textContent = this.sentence();
  }

  sentence() {
    const texts = this.dataset;
    if (this.current < 0) {
      if (this.colours.size === this.spots.length) return texts.done;
      return this.colours.size ? texts.goOn : texts.begin;
    }
    const { name, followers } = this.spots[this.current];
    const named = (colour) => followers.filter((index) => this.colours.get(index) === colour).map((index) => this.spots[index].name);
    const blank = named(undefined);
    if (blank.length > MOST_NAMED) blank.splice(MOST_NAMED - 2, blank.length - MOST_NAMED + 1, "…");
    const text = followers.length ? texts[this.colours.get(this.current) || "unknown"] : texts.end;
    return fill(text, { position: name, losing: named("losing")[0], blank: blank.join(", ") });
  }
}

customElements.define("colouring-map", ColouringMap);
