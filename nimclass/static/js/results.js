// Back may show a page as it was left, with figures from before a game was excluded or added.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

// An address that names a folded part asks for it.
const named = document.getElementById(location.hash.slice(1));
if (named) named.open = true;
