// Saves the settings without leaving the form, so that a fault loses none of the choices.
import { ask, csrfToken } from "./requests.js";

let clicked = null; // the submitter, which iOS names only since 15.4
document.addEventListener("click", (event) => (clicked = event.target.closest("button")));

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-back]")) return;
  event.preventDefault();
  const message = form.querySelector('[role="alert"]');
  message.textContent = "";
  const body = new URLSearchParams(new FormData(form));
  if (clicked?.name) body.set(clicked.name, clicked.value);
  body.set("csrfmiddlewaretoken", csrfToken(form));
  const { redirected, fault } = await ask(form.action, { method: "POST", body });
  if (redirected) return location.assign(form.dataset.back);
  if (fault === "token") await ask(form.action); // brings a new one for the next try
  message.textContent = message.dataset[fault] ?? message.dataset.error;
});
