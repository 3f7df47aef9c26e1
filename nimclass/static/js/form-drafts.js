// A form with data-draft keeps what is typed into it until the server has saved it, and waits
// to be sent until the server can be reached.

import { draft } from "./drafts.js";

const RETRY_MS = 2000;
const PATIENCE_MS = 5000;

const notices = document.getElementById("draft-notices");
const isTyped = (field) => field.name && !["password", "file", "submit", "button"].includes(field.type);
const isTicked = (field) => ["checkbox", "radio"].includes(field.type);
const fieldsNamed = (form, name) => [...form.elements].filter((field) => field.name === name && isTyped(field));
const valuesOf = (fields) => fields.filter((field) => !isTicked(field) || field.checked).map((field) => field.value);
const notice = (kind) => notices.content.querySelector(`[data-notice="${kind}"]`).cloneNode(true);

function hiddenField(name, value) {
  return Object.assign(document.createElement("input"), { type: "hidden", name, value });
}

// Puts the kept values into the form, and says whether that changed anything.
function restore(form, kept) {
  let isChanged = false;
  for (const [name, values] of Object.entries(kept)) {
    fieldsNamed(form, name).forEach((field, index) => {
      const [property, value] = isTicked(field) ? ["checked", values.includes(field.value)] : ["value", values[index]];
      const isOnOffer = !field.options || [...field.options].some((option) => option.value === value);
      if (value === undefined || field[property] === value || !isOnOffer) return;
      field[property] = value;
      // The page's script may add fields in answer, which are filled in next.
      field.dispatchEvent(new Event("input", { bubbles: true }));
      isChanged = true;
    });
  }
  return isChanged;
}

// What the draft brought back is as old as the page that it was typed on. The other fields are not.
function seenBy(form, typed, then) {
  const [old, now] = [then, form.elements.seen.value].map((text) => new URLSearchParams(text));
  for (const part of [...old.keys(), ...now.keys()]) {
    const name = part.replace(/^_/, "");
    if (name in typed || !fieldsNamed(form, name).length) now.set(part, old.get(part) || "");
  }
  return now.toString();
}

async function isServerThere() {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), PATIENCE_MS);
  const response = await fetch(notices.dataset.probe, { signal: abort.signal }).catch(() => null);
  return Boolean(response && response.ok);
}

async function sendWhenConnected(form, button) {
  const waiting = notice("offline");
  while (!(await isServerThere())) {
    if (!waiting.isConnected) {
      form.append(waiting);
      waiting.scrollIntoView({ block: "nearest" });
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  waiting.remove();
  const pressed = hiddenField(button ? button.name : "", button ? button.value : "");
  form.append(pressed);
  HTMLFormElement.prototype.submit.call(form);
  pressed.remove();
}

function keep(form) {
  const kept = draft(form.dataset.draft || location.pathname);
  form.append(hiddenField("draft", kept.id));
  const guard = form.elements.seen;
  const { seen, ...typed } = kept.read() || {};
  if (restore(form, typed)) {
    if (seen !== undefined && guard) guard.value = seenBy(form, typed, seen);
    const restored = notice("restored");
    restored.querySelector("button").addEventListener("click", () => {
      kept.drop();
      form.reset();
      location.assign(location.pathname + location.search);
    });
    form.prepend(restored);
  }

  // Only the fields that were touched are kept, so the others follow what the server has.
  function note({ target }) {
    if (target.form !== form || !isTyped(target)) return;
    kept.write({ ...kept.read(), seen: guard && guard.value, [target.name]: valuesOf(fieldsNamed(form, target.name)) });
  }
  document.addEventListener("input", note);
  document.addEventListener("change", note);

  let isWaiting = false;
  window.addEventListener("submit", async (event) => {
    if (event.target !== form || event.defaultPrevented) return;
    event.preventDefault();
    if (isWaiting) return;
    isWaiting = true;
    await sendWhenConnected(form, event.submitter);
    isWaiting = false;
  });
}

// By now the page's own scripts have built their fields, and listen to them.
document.addEventListener("DOMContentLoaded", () => document.querySelectorAll("form[data-draft]").forEach(keep));
