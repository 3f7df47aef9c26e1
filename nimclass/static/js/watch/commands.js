// Sends the forms of a watched page without leaving it: one by one, and again until the server
// answers. The server does a repeat only once. A form with data-leaves is sent as usual.

import { fromEnd } from "../dom.js";

const RETRY_MS = 1500;
const MESSAGES_MS = 12000;

const offline = document.getElementById("offline");
const pending = [];
let queue = Promise.resolve();
// A form may be sent again before its answer is shown. It has then seen its own change.
let edited = {};

function fieldsOf(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  if (button && button.name) fields.append(button.name, button.value);
  return fields;
}

async function answerTo(url, body) {
  for (;;) {
    try {
      const response = await fetch(url, { method: "POST", body });
      return { response, page: new DOMParser().parseFromString(await response.text(), "text/html") };
    } catch {
      offline.hidden = false;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

function leaveBy(url, fields) {
  const form = Object.assign(document.createElement("form"), { method: "post", action: url });
  for (const [name, value] of fields) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  document.body.appendChild(form).submit();
}

function showMessages(page) {
  for (const old of document.querySelectorAll(".messages.floating")) old.remove();
  const messages = page.querySelector(".messages");
  if (!messages) return;
  messages.classList.add("floating");
  messages.setAttribute("role", "alert");
  messages.addEventListener("click", () => messages.remove());
  setTimeout(() => messages.remove(), MESSAGES_MS);
  document.querySelector("main").append(messages);
}

async function send(url, fields, onAnswer) {
  const seen = fields.get("seen");
  if (edited.url === url && edited.before === seen) fields.set("seen", edited.after);
  const { response, page } = await answerTo(url, fields);
  const renewed = [...page.querySelectorAll("[name=seen]")].find((field) => url.endsWith(field.form.getAttribute("action")));
  edited = renewed ? { url, before: seen, after: renewed.value } : {};
  // Any other answer is a page of its own: a question, an error, or signing in.
  if (!response.ok || new URL(response.url).pathname !== location.pathname) return leaveBy(url, fields);
  showMessages(page);
  onAnswer(page);
}

/** Takes over the forms in `root`. `onAnswer` gets this page as it is after each command. */
export function sendCommands(root, onAnswer) {
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || !root.contains(form) || !form.matches("[method=post]:not([data-leaves])")) return;
    event.preventDefault();
    if (form.contains(document.activeElement) && document.activeElement.matches("select, [data-number]")) document.activeElement.blur();
    const url = (event.submitter && event.submitter.getAttribute("formaction")) || form.action;
    const fields = fieldsOf(form, event.submitter);
    const command = `${url}?${fields}`;
    if (fromEnd(pending) === command) return;
    pending.push(command);
    root.setAttribute("aria-busy", "true");
    queue = queue
      .then(() => send(url, fields, onAnswer))
      .catch(() => location.reload())
      .then(() => {
        pending.shift();
        if (!pending.length) root.removeAttribute("aria-busy");
      });
  });
}
