// What was typed and not yet saved, kept on this device for whoever typed it.

import { stored } from "./dom.js";

const PREFIX = "nimclass.draft.";
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;
// The server names a draft in this cookie once it has saved the form.
const SAVED_COOKIE = "nimclass_saved";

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
    write: (value) => stored((storage) => storage.setItem(PREFIX + id, JSON.stringify({ value, at: Date.now() }))),
    drop: () => stored((storage) => storage.removeItem(PREFIX + id)),
  };
}

function dropSavedAndOld() {
  const saved = document.cookie.match(new RegExp(`${SAVED_COOKIE}=(\\w+)`));
  if (saved) document.cookie = `${SAVED_COOKIE}=; path=/; max-age=0`;
  stored((storage) => {
    for (const key of Object.keys(storage).filter((each) => each.startsWith(PREFIX))) {
      const isOld = Date.now() - JSON.parse(storage.getItem(key)).at > KEPT_MS;
      if (isOld || (saved && key === PREFIX + saved[1])) storage.removeItem(key);
    }
  });
}

dropSavedAndOld();
