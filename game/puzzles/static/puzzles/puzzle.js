// Keeps the attempt in the page's address, so that a reload, Back or a change of language returns to it.
const stage = document.getElementById("stage");

function showAddress() {
  const address = new URL(stage.querySelector("#board form").action);
  history.replaceState(null, "", address);
  for (const link of document.querySelectorAll("a[hreflang]")) link.search = address.search;
}

new MutationObserver(showAddress).observe(stage, { childList: true });
