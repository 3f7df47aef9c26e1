// What was typed and not yet saved, kept on this device for whoever typed it, until they sign out.

import { stored } from "./dom.js";

const PREFIX = "nimclass.draft.";
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;
// The server names a draft in this cookie once it has saved the form, or "all" on signing out.
const SAVED_COOKIE = "nimclass_saved";
const SIGNED_OUT = "nimclass.signed-out";

function idOf(text) {
  let hash = 0;
  for (const letter of text) hash = (hash * 131 + letter.codePointAt(0)) % 2 ** 45;
  return hash.toString(36);
}

// The draft of this name: read() gives what write(value) kept, or null.
export function draft(name) {
  const id = idOf(name) + document.body.dataset.author;
  return {
    id,
    read: () => stored((storage) => JSON.parse(storage.getItem(PREFIX + id)).value),
    write: (value) => stored((storage) => storage.setItem(PREFIX + id, JSON.stringify({ value, at: Date.now(), format: 2 }))),
    drop: () => stored((storage) => storage.removeItem(PREFIX + id)),
  };
}

function dropSavedAndOld() {
  const [, saved] = document.cookie.match(new RegExp(`${SAVED_COOKIE}=(\\w+)`)) || [];
  if (saved) document.cookie = `${SAVED_COOKIE}=; path=/; max-age=0`;
  stored((storage) => {
    for (const key of Object.keys(storage).filter((each) => each.startsWith(PREFIX))) {
      const { value, at, format } = JSON.parse(storage.getItem(key));
      // Up to release 1.2.0 a pasted class list was kept too, as `text`.
      const isOld = Date.now() - at > KEPT_MS || (!format && value && value.text);
      if (isOld || saved === "all" || key === PREFIX + saved) storage.removeItem(key);
    }
    if (saved === "all") storage.setItem(SIGNED_OUT, Date.now());
  });
}

dropSavedAndOld();

// Other tabs, and pages that Back brings out of memory, still show what was typed.
const lastSignOut = () => stored((storage) => storage.getItem(SIGNED_OUT));
const signOutBeforeThisPage = lastSignOut();
for (const name of ["storage", "pageshow"]) {
  window.addEventListener(name, () => {
    if (lastSignOut() === signOutBeforeThisPage) return;
    document.body.hidden = true;
    location.replace(location.pathname + location.search);
  });
}
