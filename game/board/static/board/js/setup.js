// Saves the form for a new table a page load or two. It works without this script.
const form = document.getElementById("setup");

// The server then leaves the computers' first moves for the board to show, one by one.
form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "scripted" }));

const usual = form.querySelector("[data-switches]");
usual.addEventListener("click", (event) => {
  event.preventDefault();
  for (const name of usual.dataset.switches.split(" ")) form.elements[name].checked = true;
});

// Under a board, the warning follows the game, and the form names the position that it warns of.
const stage = document.getElementById("stage");
function warn() {
  document.getElementById("gives-up").hidden = Boolean(stage.querySelector('.ended, [data-action="skip"]'));
  form.elements.gives_up.value = stage.querySelector('[name="position"]')?.value ?? "";
}
if (stage) new MutationObserver(warn).observe(stage, { childList: true });
