// Keeps the reader's place through a reload, Back, and a change of language.
const SCROLL_ENDS = 100; // ms
const text = document.querySelector(".text");
const blocks = [...text.children];
let timer = null;

// Diagrams out of sight have only a guessed height, so the browser's own count of pixels would miss.
function rememberPlace() {
  const block = blocks.findIndex((one) => one.getBoundingClientRect().top >= 0);
  history.replaceState({ ...history.state, block, top: blocks[block]?.getBoundingClientRect().top }, "");
  history.scrollRestoration = block >= 0 ? "manual" : "auto"; // or the browser may move the page again after us
}

function returnToPlace({ block, top }) {
  text.classList.add("laid-out");
  if (blocks[block]) scrollBy(0, blocks[block].getBoundingClientRect().top - top);
}

// The server is never told an address's anchor.
function carryAnchor() {
  for (const link of document.querySelectorAll("a[hreflang]")) link.hash = location.hash;
}

addEventListener("pageshow", () => {
  if (history.state?.block >= 0) returnToPlace(history.state);
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(rememberPlace, SCROLL_ENDS);
  });
}, { once: true });
addEventListener("popstate", ({ state }) => state?.block >= 0 && returnToPlace(state));
addEventListener("hashchange", carryAnchor);
carryAnchor();
