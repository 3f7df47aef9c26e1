// Small helpers for building and filling in the page.

/** An element with attributes and children. Strings become text, never markup. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.filter((child) => child !== false));
  return node;
}

/** Fills the {placeholders} of a translated text. */
export function fill(text, values) {
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** An item counted from the end of a list: the last is 1. */
export function fromEnd(items, place = 1) {
  return items[items.length - place];
}

export function csrfToken() {
  return document.body.dataset.csrf;
}

/** What `action` gives for localStorage; null where storage is switched off or full, or the item is missing. */
export function stored(action) {
  try {
    return action(localStorage);
  } catch {
    return null;
  }
}
