// Keeps the reader's section when the language changes. The server is never told an address's anchor.
function carryAnchor() {
  for (const link of document.querySelectorAll("a[hreflang]")) link.hash = location.hash;
}

carryAnchor();
addEventListener("hashchange", carryAnchor);
