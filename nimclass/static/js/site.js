// Behaviour that any page may ask for with a data attribute.

import "./sent-before.js";

document.addEventListener(
  "submit",
  (event) => {
    const question = (event.submitter && event.submitter.dataset.confirm) || event.target.dataset.confirm;
    if (question && !window.confirm(question)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  },
  true,
);

document.addEventListener("change", (event) => {
  if (event.target.closest("[data-submit-on-change]")) event.target.form.requestSubmit();
});

document.addEventListener("input", (event) => {
  const implied = event.target.closest("[data-checks]");
  if (implied) document.getElementById(implied.dataset.checks).checked = true;
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();
});

// A form with data-waits is sent again and again, until the server leads elsewhere.
for (const form of document.querySelectorAll("[data-waits]")) {
  setInterval(async () => {
    const answer = await fetch(form.action, { method: "POST", body: new FormData(form) }).catch(() => ({}));
    if (answer.redirected) location.replace(answer.url);
  }, 2000);
}

// While the server is slow with the next page or file, a teacher sees how far it has come.
const working = document.getElementById("working");
let nextLook;

function lookAtProgress(delay) {
  clearTimeout(nextLook);
  nextLook = setTimeout(async () => {
    const { text, done, total } = await fetch(working.dataset.url).then((answer) => answer.json()).catch(() => ({}));
    const [words, bar] = working.children;
    working.hidden = !text;
    words.textContent = text;
    bar.hidden = !total;
    if (total) bar.value = done / total;
    if (text) lookAtProgress(400);
  }, delay);
}

if (working) {
  document.addEventListener("submit", () => lookAtProgress(1500));
  document.addEventListener("click", (event) => event.target.closest("a[href]") && lookAtProgress(1500));
}
