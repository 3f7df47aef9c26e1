// The computer plays on for the die. Each game is one draw, with the exact probability of its start.

import { fill } from "../dom.js";

const GAMES = 1000;
const FRAME_MS = 200;

class RollingDie extends HTMLElement {
  connectedCallback() {
    this.columns = [...this.querySelectorAll("[data-probability]")].map((node) => ({ node, wins: 0 }));
    this.games = 0;
    this.timer = setInterval(() => this.roll(), FRAME_MS);
    this.roll();
  }

  disconnectedCallback() {
    clearInterval(this.timer);
  }

  /** One game at a time while the bars still jump, and then ever more. */
  roll() {
    const more = Math.min(Math.ceil((this.games + 1) / 12), GAMES - this.games);
    this.games += more;
    for (const column of this.columns) {
      for (let game = 0; game < more; game++) column.wins += Math.random() < column.node.dataset.probability;
      const share = `${Math.round((100 * column.wins) / this.games)}%`;
      column.node.querySelector("rect.first").setAttribute("height", share);
      column.node.querySelector("b").textContent = share;
    }
    this.lastElementChild.textContent = fill(this.dataset.games, { games: this.games });
    if (this.games === GAMES) clearInterval(this.timer);
  }
}

customElements.define("rolling-die", RollingDie);
