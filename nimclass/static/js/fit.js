// Shrinks the text of a box with data-fit until none of it is cut off.

const SMALLEST_PERCENT = 30;

export function fit() {
  // The inner boxes first: an outer one shrinks only if it must even then.
  for (const box of [...document.querySelectorAll("[data-fit]")].reverse()) {
    for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= 4) {
      box.style.setProperty("--fit", percent / 100);
      if (box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth) break;
    }
  }
}

new MutationObserver(fit).observe(document.body, { childList: true, subtree: true });
addEventListener("resize", fit);
fit();
