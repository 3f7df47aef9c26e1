// Shows what a pasted list or a chosen file holds. The file stays in the browser meanwhile.

import { element } from "../dom.js";
import { checker, failure, post } from "./typing.js";

const form = document.getElementById("source");
const box = document.getElementById("preview");
const { file, text } = form.elements;

const preview = checker(
  async () => (await post(form.dataset.preview, new FormData(form))).text(),
  (html, error) => {
    const focused = box.contains(document.activeElement) && document.activeElement.id;
    if (html === null) box.replaceChildren(element("p", { class: "notice bad" }, failure(error, box.dataset)));
    else box.innerHTML = html;
    const again = focused && document.getElementById(focused);
    if (again) again.focus();
  },
);

/** The columns picked for another list mean nothing for this one, and its buttons are stale. */
function startOver(pause) {
  for (const control of box.querySelectorAll("select, input, button")) control.disabled = true;
  preview(pause);
}

/** A row of a file is added or corrects its twin, never both. */
function setTick(tick, checked) {
  if (checked) for (const other of tick.closest("li").querySelectorAll("input")) other.checked = false;
  tick.checked = checked;
}

if (text) {
  text.addEventListener("input", () => {
    file.value = "";
    startOver();
  });
}

// A corrected file has the same name, and choosing it again would not count as a change.
file.addEventListener("click", () => {
  if (!file.value) return;
  file.value = "";
  box.replaceChildren();
});

file.addEventListener("change", () => {
  if (text) text.value = "";
  startOver(0);
});

box.addEventListener("change", ({ target }) => {
  if (target.dataset.ticks) for (const tick of box.querySelectorAll(target.dataset.ticks)) setTick(tick, target.checked);
  else if (target.closest(".file-rows")) setTick(target, target.checked);
  if (target.form !== form || target.type === "checkbox") return;
  if (target.name === "sheet") for (const select of box.querySelectorAll("[data-column]")) select.disabled = true;
  preview(0);
});

// On a slow line the file may be chosen before this script arrives.
if (file.value || (text && text.value)) startOver(0);
