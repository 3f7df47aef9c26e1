// Brings the parts of a page that have data-region up to date, and keeps what the user has
// done in them: open rows, typing, scrolling and the focus.

// A press that seems to last longer has lost its release.
const LONGEST_PRESS_MS = 2000;

const all = (node, selector) => [...node.querySelectorAll(selector)];
// The token differs in every rendering, and any of them is valid.
const contentOf = (region) => region.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
const controlsOf = (node) => all(node, "a, button, summary, select, input:not([type=hidden])");
const isAlike = (one, other) => ["tagName", "name", "value", "href"].every((key) => one[key] === other[key]);
const actionOf = (field) => field.form && field.form.getAttribute("action");

const shown = new Map(all(document, "[data-region]").map((region) => [region.dataset.region, contentOf(region)]));
let waiting = null;
let release = null;

function keepTyping(region, fresh) {
  for (const field of all(region, "input:not([type=hidden])")) {
    if (field.value === field.defaultValue && field !== document.activeElement) continue;
    const twin = all(fresh, "input").find(
      (other) => other.name === field.name && actionOf(other) === actionOf(field) && other.defaultValue === field.defaultValue,
    );
    if (twin) twin.replaceWith(field);
  }
}

// Gives a function that finds the focused control, or the one in its place, in the fresh region.
function focusFinder(region, focused) {
  const row = focused.closest("details[id]");
  const place = controlsOf(row || region).indexOf(focused);
  return (fresh) => {
    if (focused === region) return fresh;
    const scope = row ? document.getElementById(row.id) : fresh;
    const controls = scope ? controlsOf(scope) : [];
    const alike = [controls[place], ...controls].find((control) => control && isAlike(control, focused));
    return document.getElementById(focused.id) || alike || controls[place];
  };
}

function replace(region, fresh) {
  const focused = document.activeElement;
  const findFocus = region.contains(focused) ? focusFinder(region, focused) : () => null;
  const { scrollTop = 0 } = region.querySelector("[data-scrolls]") || {};
  shown.set(fresh.dataset.region, contentOf(fresh));
  for (const { id, open } of all(region, "details[id]")) {
    for (const same of all(fresh, `#${id}`)) same.open = open;
  }
  keepTyping(region, fresh);
  region.replaceWith(fresh);
  for (const list of all(fresh, "[data-scrolls]")) list.scrollTo(0, scrollTop);
  const control = findFocus(fresh);
  if (control) control.focus({ preventScroll: true });
}

/** Takes the regions that have changed from `page`, a newer copy of this page. */
export function showRegions(page) {
  // Replacing a button between press and release would swallow the click.
  waiting = release ? page : null;
  if (waiting) return;
  for (const fresh of all(page, "[data-region]")) {
    const region = document.querySelector(`[data-region="${fresh.dataset.region}"]`);
    // A list that is dropped down would close, and a number that is being typed would not be sent.
    const field = document.activeElement;
    const isTyped = field.matches("[data-number]") && field.value !== field.defaultValue;
    const isChoosing = region.contains(field) && (isTyped || field.matches("select"));
    if (!isChoosing && contentOf(fresh) !== shown.get(fresh.dataset.region)) replace(region, fresh);
  }
}

function releaseIn(milliseconds) {
  clearTimeout(release);
  release = setTimeout(() => {
    release = null;
    if (waiting) showRegions(waiting);
  }, milliseconds);
}

document.addEventListener("pointerdown", () => releaseIn(LONGEST_PRESS_MS));
// On a touch screen the click comes a moment after the release.
for (const name of ["pointerup", "pointercancel"]) document.addEventListener(name, () => releaseIn(50));
