// Back may fetch a page afresh, with a new token. Its forms then name the token that was sent
// from this page before, so that the server still knows a repeat.

const KEY = "nimclass.sent";
const isBack = performance.navigation.type === performance.navigation.TYPE_BACK_FORWARD;

function noteToken({ target: form }) {
  const token = form.elements.csrfmiddlewaretoken;
  if (!token || form.matches("[data-leaves], [data-watch] form")) return;
  const sent = JSON.parse(sessionStorage.getItem(KEY));
  if (!isBack || !sent || sent.page !== location.href) {
    sessionStorage.setItem(KEY, JSON.stringify({ page: location.href, token: token.value }));
  } else if (!form.elements.sent_before) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "sent_before", value: sent.token }));
  }
}

// A form that edits something must show what is stored now, and not what the browser remembers.
const editing = [...document.querySelectorAll("[name=seen]")].filter((seen) => seen.value && !seen.closest("[data-watch]"));
for (const { form } of editing) form.setAttribute("autocomplete", "off");
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && editing.length) location.replace(location.pathname + location.search);
});

document.addEventListener("submit", (event) => {
  try {
    noteToken(event);
  } catch {
    // Storage is switched off: the form goes as a new one.
  }
});
