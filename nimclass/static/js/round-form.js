// The Round form shows only the fields that the chosen kind of round needs: lessons/forms.py.

const { form } = document.querySelector("select[name=kind]");

function showFields() {
  for (const input of form.querySelectorAll("[data-kinds]")) {
    const withMatches = "screenOnly" in input.dataset && form.elements.on_table.checked;
    input.disabled = withMatches || !input.dataset.kinds.split(" ").includes(form.elements.kind.value);
    input.closest(".field").hidden = input.disabled;
  }
  const starts = form.elements.starts;
  const help = form.elements.kind.value === "challenge" ? "ladderHelp" : "help";
  starts.closest(".field").querySelector(".helptext").textContent = starts.dataset[help];
}

// The saved starts belong to the saved game.
form.elements.game.addEventListener("change", ({ target }) => {
  const starts = form.elements.starts;
  const isSaved = target.selectedOptions[0].defaultSelected;
  if (starts.value === (isSaved ? "" : starts.defaultValue)) starts.value = isSaved ? starts.defaultValue : "";
  starts.placeholder = isSaved || !starts.defaultValue ? "" : starts.dataset.chosen;
});
form.addEventListener("change", showFields);
// Back restores the choices after this script has run.
window.addEventListener("pageshow", showFields);
showFields();
