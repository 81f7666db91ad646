// Saves each setting as it is changed, and shows it on the page. A fault loses none of the choices.
import { ask, csrfToken } from "./requests.js";

let clicked = null; // the submitter, which iOS names only since 15.4
let saving = Promise.resolve(); // one at a time, so that the last change wins
const inTurn = (work) => (saving = saving.then(work));
document.addEventListener("click", (event) => (clicked = event.target.closest("button")));

// Resolves to whether the form is stored.
async function save(form, button) {
  const message = form.querySelector('[role="alert"]');
  message.textContent = "";
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.set(button.name, button.value);
  body.set("csrfmiddlewaretoken", csrfToken(form));
  const { redirected, fault } = await ask(form.action, { method: "POST", body });
  if (!redirected) {
    if (fault === "token") await ask(form.action); // brings a new one for the next try
    message.textContent = message.dataset[fault] ?? message.dataset.error;
    return false;
  }
  // The server stores only what differs from these.
  for (const field of form.querySelectorAll('[name^="initial-"]')) field.value = body.get(field.name.replace("initial-", "")) ?? "";
  return true;
}

// Takes the colours and the board from a fresh copy of the page.
async function showSaved() {
  const { html, status } = await ask(location.href, { headers: {} });
  if (status !== 200) return;
  const fresh = new DOMParser().parseFromString(html, "text/html");
  document.documentElement.className = fresh.documentElement.className;
  document.documentElement.dataset.theme = fresh.documentElement.dataset.theme;
  document.getElementById("dark-theme").media = fresh.getElementById("dark-theme").media;
  document.dispatchEvent(new CustomEvent("settings:saved", { detail: { board: fresh.getElementById("board") } }));
}

document.addEventListener("change", ({ target: { form } }) => {
  if (form?.matches("[data-back]")) inTurn(async () => (await save(form)) && showSaved());
});

document.addEventListener("submit", (event) => {
  const [form, button] = [event.target, clicked];
  if (!form.matches("[data-back]")) return;
  event.preventDefault();
  inTurn(async () => (await save(form, button)) && location.assign(form.dataset.back));
});
