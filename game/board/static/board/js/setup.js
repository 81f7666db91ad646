// Saves the form for a new table a page load or two. It works without this script.
const form = document.getElementById("setup");

// The server then leaves the computers' first moves for the board to show, one by one.
form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "scripted" }));

const usual = form.querySelector("[data-switches]");
usual.addEventListener("click", (event) => {
  event.preventDefault();
  for (const name of usual.dataset.switches.split(" ")) form.elements[name].checked = true;
});

// The chosen game's own rules are shown as on, and go when another game is chosen.
const ownRules = form.querySelector("[data-own-rules]").dataset.ownRules.split(" ");
function showOwnRules() {
  for (const box of form.querySelectorAll('[type="checkbox"]')) {
    const own = ownRules.includes(`${new FormData(form).get("variant")}:${box.name}`);
    if (own || box.disabled) box.checked = box.disabled = own;
  }
}
form.addEventListener("change", showOwnRules);
addEventListener("pageshow", () => setTimeout(showOwnRules)); // Back restores the choices after this script has run
showOwnRules();

// A link's summary, and the buttons under it, follow the fields. The server words it; until then it is blank.
const summary = document.getElementById("linked-table");
const tableQuery = () => {
  const query = new URLSearchParams(new FormData(form));
  for (const name of ["csrfmiddlewaretoken", "name", "scripted"]) query.delete(name);
  return `?${query}`;
};
let summarised = tableQuery();
async function summarise() {
  const query = tableQuery();
  if (!summary || query === summarised) return;
  summarised = query;
  summary.classList.add("outdated");
  form.querySelector(".linked button").value = "create";
  form.querySelector(".linked a").search = query;
  const page = await fetch(query).then((answer) => answer.text()).catch(() => "");
  const words = new DOMParser().parseFromString(page, "text/html").getElementById(summary.id);
  if (!words || query !== summarised) return;
  summary.replaceChildren(...words.children);
  summary.classList.remove("outdated");
}
form.addEventListener("change", summarise);
usual.addEventListener("click", summarise);
addEventListener("pageshow", () => setTimeout(summarise));

// Under a board, the warning follows the game, and the form names the position that it warns of.
const stage = document.getElementById("stage");
function warn() {
  document.getElementById("gives-up").hidden = Boolean(stage.querySelector('.ended, [data-action="skip"]'));
  form.elements.gives_up.value = stage.querySelector('[name="position"]')?.value ?? "";
}
if (stage) new MutationObserver(warn).observe(stage, { childList: true });
