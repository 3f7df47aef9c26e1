// What the forms that are checked as you type have in common.

import { csrfToken } from "../dom.js";

const PAUSE_MS = 250;

class SignedOut extends Error {}
class TooLarge extends Error {}

/** The server's answer. If there is none it throws, and `failure` can say why. */
export async function post(url, body) {
  const response = await fetch(url, { method: "POST", body, headers: { "X-CSRFToken": csrfToken() } });
  // Signing in again in another tab changes the token, so that is refused with 403.
  if (response.redirected || response.status === 403) throw new SignedOut();
  if (response.status === 413) {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    // A proxy's own page has no <main>.
    throw new TooLarge((page.querySelector("main p") || page.body).textContent);
  }
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response;
}

/** Of an element's data-signed-out and data-offline, the text for what `post` threw. */
export function failure(error, texts) {
  if (error instanceof TooLarge) return error.message;
  return error instanceof SignedOut ? texts.signedOut : texts.offline;
}

/** Runs `ask` after a pause in typing, and gives `show` only the newest answer, or null and the error. */
export function checker(ask, show) {
  let timer;
  let latest = 0;
  return (pause = PAUSE_MS) => {
    const turn = ++latest;
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const result = await ask().then((answer) => [answer], (error) => [null, error]);
      if (turn === latest) show(...result);
    }, pause);
  };
}

/** A Russian keyboard has no >, so the keys near it and a full stop do as well. */
export function easeArrows(field) {
  field.addEventListener("beforeinput", (event) => {
    if (event.inputType !== "insertText" || !/^[>./+юЮ]$/.test(event.data) || !event.cancelable) return;
    event.preventDefault();
    const kept = field.value.slice(0, field.selectionStart).replace(/[\s>-]+$/, "");
    field.setRangeText(kept && " > ", kept.length, field.selectionEnd, "end");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
