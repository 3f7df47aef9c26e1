// One game in the teacher's grid.

import { element, fromEnd } from "../dom.js";
import { checker, easeArrows, post } from "./typing.js";

export const COLUMNS = ["round", "first", "second", "positions", "rolls", "winner", "id"];

const names = JSON.parse(document.getElementById("names").textContent);
const fold = (name) => name.toLowerCase().replace(/ё/g, "е");

/** Lets the server tell a row that is sent again, perhaps corrected, from another game. */
function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return `g${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** As in a spreadsheet: the rest of the only such name appears selected, and Delete refuses it. */
function completeName({ target: field, inputType }) {
  const typed = field.value;
  if (inputType !== "insertText" || field.selectionEnd < typed.length) return;
  const [name, another] = names.filter((each) => fold(each).startsWith(fold(typed)));
  if (!name || another) return;
  field.value = name;
  field.setSelectionRange(typed.length, name.length);
}

export function bodyOf(rows) {
  return new URLSearchParams(rows.flatMap((row) => Object.entries(row.values)));
}

export class Row {
  /** `above(row)` gives the filled rows before this one. */
  constructor(url, values, above) {
    this.node = document.getElementById("row").content.firstElementChild.cloneNode(true);
    this.cells = Object.fromEntries(COLUMNS.map((name) => [name, this.node.querySelector(`[name=${name}]`)]));
    for (const [name, value] of Object.entries({ id: newId(), ...values })) this.cells[name].value = value;
    this.status = this.node.querySelector(".row-status");
    this.check = checker(
      // Only a row with the same first player can be this game again.
      async () => (await post(url, bodyOf([...above(this).filter((row) => row.opener === this.opener), this]))).json(),
      (answer) => this.show(answer && answer.rows ? fromEnd(answer.rows) : undefined),
    );

    const { round, first, second, positions } = this.cells;
    for (const field of [first, second]) field.addEventListener("input", completeName);
    easeArrows(positions);
    positions.addEventListener("focus", () => this.offerStart());
    positions.addEventListener("blur", () => (positions.value = positions.value.replace(/[\s>]+$/, "")));
    round.addEventListener("change", () => {
      if (positions.value === this.offered) positions.value = "";
    });
    this.node.addEventListener("input", () => this.check());
    this.node.addEventListener("focusout", () => this.check());
    if (!this.isEmpty) this.check();
  }

  get values() {
    return Object.fromEntries(COLUMNS.map((name) => [name, this.cells[name].value]));
  }

  get opener() {
    return fold(this.cells.first.value.trim());
  }

  get isEmpty() {
    const { first, second, positions, winner } = this.values;
    return !(first + second + winner).trim() && ["", this.offered].includes(positions.replace(/[\s>]+$/, ""));
  }

  /** A game typed without its start would be another game, with the other winner. */
  offerStart() {
    const { round, positions } = this.cells;
    if (positions.value) return;
    const [chosen] = round.selectedOptions;
    this.offered = chosen && chosen.dataset.start;
    if (this.offered) positions.value = `${this.offered} > `;
  }

  show(result) {
    const { outcome, faults = {}, warnings = [] } = (!this.isEmpty && result) || {};
    // A cell that the teacher has not reached yet is not a fault.
    const typing = this.node.contains(document.activeElement) && !(result && result.insist);
    const shown = Object.entries(faults).filter(([name]) => !typing || (name in this.cells && this.cells[name].value));
    for (const [name, cell] of Object.entries(this.cells)) {
      cell.setAttribute("aria-invalid", shown.some(([faulty]) => faulty === name));
    }
    this.status.replaceChildren(
      ...(outcome ? [element("span", { class: "sound" }, outcome)] : []),
      ...shown.map(([, text]) => element("span", { class: "fault" }, text)),
      ...warnings.map((text) => element("span", { class: "doubt" }, text)),
    );
  }
}
