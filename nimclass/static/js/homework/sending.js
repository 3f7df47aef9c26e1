// "Send to my teacher": the page only writes the text. The pupil sends it.

import { element, fill } from "../dom.js";
import { deviceId, forget, isForgetful, keepName, keptAnswers, keptGames, keptName, onChange, page } from "./kept.js";
import { textOf } from "./text.js";

export function startSending(root, asks) {
  const part = (name) => root.querySelector(`[data-part=${name}]`);
  const { sender, copy, save } = part("sender").elements;
  const device = deviceId();
  const text = () => textOf(page, device, sender.value.trim(), keptGames(), keptAnswers());

  sender.value = keptName();
  sender.addEventListener("input", () => keepName(sender.value));
  onChange(() => {
    const counts = { games: keptGames().length, answers: keptAnswers().length };
    part("kept").textContent = fill(asks ? root.dataset.kept : root.dataset.keptGames, counts);
    part("forgets").hidden = !isForgetful();
    copy.disabled = save.disabled = !counts.games && !counts.answers;
    // An older text must not be copied by hand.
    part("text").hidden = part("copied").hidden = true;
  });

  part("sender").addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.submitter === save) {
      const href = URL.createObjectURL(new Blob([`${text()}\n`], { type: "text/plain;charset=utf-8" }));
      const link = root.appendChild(element("a", { href, download: `nimclass ${sender.value.trim()}.txt` }));
      link.click();
      link.remove();
      return;
    }
    Object.assign(part("text"), { hidden: false, value: text() });
    part("text").select();
    part("text").setSelectionRange(0, part("text").value.length);
    // The newer clipboard API may be missing in a file. If this fails too, the text stays selected.
    Object.assign(part("copied"), { hidden: !document.execCommand("copy"), textContent: root.dataset.copied });
  });

  part("forget").addEventListener("click", () => {
    if (!confirm(root.dataset.sure)) return;
    forget();
    root.dispatchEvent(new Event("forgotten"));
    location.reload();
  });
}
