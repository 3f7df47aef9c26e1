// Leading from a presenter's clicker and the number keys. Digits choose something on the slide or
// its board, and Next takes the choice. With nothing chosen, Next turns the slide.

// What clickers send. Their "blank the screen" key brings the board up, in any keyboard layout.
const BUTTONS = {
  PageDown: "next", ArrowRight: "next", ArrowDown: "next",
  PageUp: "back", ArrowLeft: "back", ArrowUp: "back",
  ".": "board", b: "board", Period: "board", KeyB: "board",
};

const shown = (selector) => [...document.querySelectorAll(selector)].filter((node) => node.getClientRects().length);
const isBusy = () => document.querySelector("[aria-busy]") !== null;
const isUnsaved = (field) => field.value !== field.defaultValue;
const isDigit = (key) => /^\d$/.test(key);

/** Whether Next would leave a volunteer's game in play, or numbers that are missing or refused. */
function isUndone() {
  const fields = shown("[data-number='']");
  const isBlank = fields.length > 0 && fields.every((field) => !field.defaultValue);
  return isBlank || fields.some(isUnsaved) || shown(".in-game .wall-board").length > 0;
}

export class Keys {
  constructor(board, output) {
    Object.assign(this, { board, output, digits: "", field: null, waiting: [] });
    document.addEventListener("keydown", (event) => this.hear(event));
    document.addEventListener("input", (event) => (this.field = event.target.matches("[data-number]") && event.target));
    document.addEventListener("pointerdown", () => this.choose(""));
  }

  hear(event) {
    const { key, code, target } = event;
    const writes = target.matches("select, input:not([data-number])") && !key.startsWith("Page");
    if (writes || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const hasTyped = this.digits || this.field === target || this.waiting.length;
    const own = { Enter: hasTyped && "next", Backspace: this.digits && "back" };
    const name = isDigit(key) ? key : BUTTONS[key] || BUTTONS[code] || own[key];
    if (!name) return;
    event.preventDefault();
    if (event.repeat) return;
    // Digits that come before the last answer are meant for the slide that it brings.
    if (this.waiting.length || (isBusy() && isDigit(name) && !target.matches("[data-number]"))) this.waiting.push(name);
    else if (!isBusy() || hasTyped || isDigit(name) || name === "back") this.press(name);
  }

  /** Call it whenever the page has changed. */
  catchUp() {
    while (this.waiting.length && !isBusy()) this.press(this.waiting.shift());
  }

  press(name) {
    if (isDigit(name)) return this.type(name);
    const field = this.field === document.activeElement && this.field;
    const [digits, target, wasDoubted] = [this.digits, this.target, this.output.matches(".doubt")];
    this.choose("");
    if (name === "back" && field && isUnsaved(field)) return field.form.reset();
    if (name === "next" && field && !this.leave(field)) return;
    if (name === "next" && this.board.confirm()) return;
    if (name === "next" && target) return target.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
    if (digits) return this.board.type("");
    // The slide turns once its number is saved.
    if (name === "next" && field && isBusy()) return this.waiting.unshift(name);
    if (name === "next" && isUndone() && !wasDoubted) return this.show(this.output.dataset.doubt, "doubt");
    if (name === "back" && this.board.undoTyped()) return;
    if (document.activeElement.matches("[data-number]")) document.activeElement.blur();
    const button = document.getElementById(name);
    if (button) button.click();
  }

  type(digit) {
    const [first] = shown("[data-number]");
    if (!first) return this.choose(this.digits + digit);
    const field = document.activeElement.matches("[data-number]") ? document.activeElement : first;
    field.focus();
    this.show("");
    if (this.field !== field) field.select();
    // As if typed, so that leaving the field sends its form.
    document.execCommand("insertText", false, digit);
  }

  /** Goes on to the slide's next number. Returns whether the slide has all its numbers. */
  leave(field) {
    if (!field.reportValidity()) return field.select();
    const fields = shown("[data-number='']");
    const following = fields.includes(field) && fields[fields.indexOf(field) + 1];
    this.field = null;
    if (following) following.focus();
    else field.blur();
    return !following;
  }

  /** What the digits name on the slide. It is found afresh, since a refresh replaces it. */
  get target() {
    const named = (node) => node.dataset.keys.replace(/\D/g, "") === this.digits;
    return this.digits && !this.board.isToMove && shown("[data-keys]").find(named);
  }

  choose(digits) {
    const isMove = Boolean(digits) && this.board.isToMove;
    this.digits = digits;
    if (this.target) this.target.focus();
    this.show(digits, (isMove ? this.board.type(digits) : this.target) ? "" : "unknown");
  }

  show(text, look = "") {
    Object.assign(this.output, { textContent: text, hidden: !text, className: `typed ${look}` });
  }
}
