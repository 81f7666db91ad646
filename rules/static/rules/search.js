// Shows the results as one types.
const PAUSE = 150; // ms
const form = document.querySelector("form.search");
const results = document.getElementById("results");
const status = document.getElementById("search-status");
let timer = null;
let request = null;

async function update() {
  request?.abort();
  const { signal } = (request = new AbortController());
  const url = `${form.action}?${new URLSearchParams(new FormData(form))}`;
  try {
    const response = await fetch(url, { signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    results.replaceChildren(...page.getElementById(results.id).children);
    status.replaceChildren(...page.getElementById(status.id).childNodes);
  } catch {
    if (signal.aborted) return;
    results.replaceChildren();
    status.replaceChildren(form.querySelector("template").content.cloneNode(true));
  }
  if (location.pathname !== new URL(url).pathname) return;
  history.replaceState(null, "", url);
  for (const link of document.querySelectorAll("a[hreflang]")) link.search = location.search;
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(update, PAUSE);
});

// Back restores the field, but not always the results under it.
addEventListener("pageshow", () => setTimeout(() => form.q.value !== form.q.defaultValue && update()));
