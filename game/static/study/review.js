// Steps through a review without reloading, and has the analysis filled in. The server draws everything.
import { animate, snapshot } from "../game/js/motion.js";

const KEYS = { ArrowLeft: "step-back", ArrowRight: "step-on", Home: "step-first", End: "step-last" };

const element = (id) => document.getElementById(id);
const [review, viewer, scrub, fault, share] = ["review", "viewer", "scrub", "fault", "share"].map(element);
const last = Number(scrub.max);
const query = new URLSearchParams(location.search);
const positions = new Map(); // by query; each is the promise of its markup
let at = Number(scrub.value);
let drawing = false;
let analysing = false;

function queryAt(moves) {
  const wanted = new URLSearchParams(query);
  wanted.set("at", moves);
  wanted.delete("analyse");
  return `?${wanted}`;
}

async function ask(address) {
  const response = await fetch(address, { signal: AbortSignal.timeout(20000) }).catch(() => null);
  if (response?.ok) return response.text();
  throw new Error(response?.status === 429 ? await response.text() : review.dataset[response ? "error" : "offline"]);
}

function position(search) {
  if (!positions.has(search)) {
    positions.set(search, ask(review.dataset.position + search));
    positions.get(search).catch(() => positions.delete(search));
  }
  return positions.get(search);
}

// Each part takes the place of its namesake. Controls are changed in place, to keep the focus and any tap under way.
function put(html) {
  const parts = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const focused = document.activeElement.closest("#moves [data-at]")?.dataset.at;
  for (const part of [...parts.children]) {
    if (!part.matches("#steps, #replay-here")) element(part.id).replaceWith(part);
    else for (const control of part.matches("#steps") ? part.children : [part]) update(element(control.id), control);
  }
  if (focused) document.querySelector(`#moves [data-at="${focused}"]`).focus({ preventScroll: true });
  markCurrent();
}

function update(control, model) {
  for (const { name, value } of model.attributes) control.setAttribute(name, value);
  if (control.innerHTML !== model.innerHTML) control.replaceChildren(...model.childNodes);
}

function markCurrent() {
  for (const link of document.querySelectorAll("#moves [data-at]")) {
    link.ariaCurrent = link.dataset.at === element("board").dataset.at ? "step" : null;
  }
}

function fail({ message }) {
  fault.querySelector("p").textContent = message;
  fault.hidden = false;
}

// One request at a time: whatever is asked for meanwhile, only the latest is drawn next.
async function go(moves) {
  scrub.value = at = Math.min(last, Math.max(0, moves));
  if (drawing) return;
  drawing = true;
  try {
    for (let drawn; drawn !== position(queryAt(at)); ) {
      drawn = position(queryAt(at));
      draw(await drawn);
    }
    history.replaceState(null, "", queryAt(at));
    if (at < last) position(queryAt(at + 1));
  } catch (error) {
    fail(error);
  }
  drawing = false;
}

function draw(html) {
  const from = Number(element("board").dataset.at);
  const before = snapshot(element("board"));
  put(html);
  if (Number(element("board").dataset.at) === from + 1) animate(before, element("board"));
}

async function analyse() {
  if (analysing) return;
  analysing = true;
  try {
    while (!("done" in element("turning-points").dataset)) {
      put(await ask(review.dataset.analysis + queryAt(at)));
      positions.clear();
      if ("pending" in element("comment").dataset) go(at);
    }
  } catch (error) {
    fail(error);
  }
  analysing = false;
}

const STEPS = {
  "step-first": () => 0,
  "step-back": () => at - 1,
  "step-on": () => at + 1,
  "step-last": () => last,
  "step-cards": () => {
    if (query.get("cards") === "hidden") query.delete("cards");
    else query.set("cards", "hidden");
    return at;
  },
};

review.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-at], #steps a, #fault a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.id) return go(STEPS[link.id]());
  if (fault.contains(link)) {
    fault.hidden = true;
    analyse();
  }
  go(Number(link.dataset.at ?? at));
  viewer.focus({ preventScroll: true });
  const { top, bottom } = viewer.getBoundingClientRect();
  if (top < 0 || Math.max(bottom, element("comment").getBoundingClientRect().bottom) > innerHeight) viewer.scrollIntoView();
});

addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || event.target === scrub || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(STEPS[KEYS[event.key]]());
});

scrub.addEventListener("input", () => go(Number(scrub.value)));
share.addEventListener("click", async () => {
  await navigator.clipboard.writeText(location.href);
  share.textContent = share.dataset.copied;
});

scrub.hidden = false;
share.hidden = !navigator.clipboard; // plain http has none, and the address bar serves as well
markCurrent();
analyse();
