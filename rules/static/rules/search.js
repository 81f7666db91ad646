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
  const onSearchPage = location.pathname === new URL(url).pathname;
  history.replaceState({ ...history.state, query: form.q.value }, "", onSearchPage ? url : location.href);
  if (!onSearchPage) return;
  for (const link of document.querySelectorAll("a[hreflang]")) link.search = location.search;
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(update, PAUSE);
});

// Back restores neither a field that has no autocomplete nor the results under it.
addEventListener("pageshow", () => {
  form.q.value = history.state?.query ?? form.q.value;
  if (form.q.value !== form.q.defaultValue) update();
});
