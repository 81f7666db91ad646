// Steps through a review without reloading, and has the analysis filled in. The server draws everything.
import { animate, snapshot } from "../board/js/motion.js";
import { element, markCurrent, put } from "./review_parts.js";
import { moreAnalysis, pause, position } from "./review_requests.js";

const KEYS = { ArrowLeft: "step-back", ArrowRight: "step-on", Home: "step-first", End: "step-last" };
const BEAT = 1.2; // seconds that each move of a line stays in sight

const [review, viewer, scrub, fault, share] = ["review", "viewer", "scrub", "fault", "share"].map(element);
const last = Number(scrub.max);
let query = new URLSearchParams(location.search);
let at = Number(scrub.value); // where the reader wants to be
let shown = queryAt(at); // what the board shows
let missed = null; // the position that could not be fetched
let drawing = false;
let analysing = false;
let wishes = 0; // how often the reader has steered: it stops a line that is playing, and the jump to the costliest move

function queryAt(moves) {
  const wanted = new URLSearchParams(query);
  wanted.set("at", moves);
  wanted.set("seat", review.dataset.judged); // a copied address must show this seat to anybody
  wanted.delete("analyse");
  return `?${wanted}`;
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
  let wanted;
  try {
    for (let drawn; drawn !== position(queryAt(at)); ) {
      wanted = queryAt(at);
      drawn = position(wanted);
      draw(await drawn);
      shown = wanted;
    }
    if (missed) carryOn();
    if (at < last && !inLine()) position(queryAt(at + 1));
  } catch (error) {
    // Taps that led nowhere are forgotten, or they would all count once the connection is back.
    missed = wanted;
    aimAt(shown);
    fail(error);
  }
  drawing = false;
  for (const link of document.querySelectorAll("a[hreflang]")) link.search = shown;
  history.replaceState(null, "", shown);
}

const inLine = () => !element("line").hidden;

function goInGame(moves) {
  query.delete("line");
  query.delete("step");
  return go(moves);
}

function follow(link) {
  aimAt(link.search);
  return go(at);
}

async function playLine(link) {
  const wish = wishes;
  await follow(link);
  do {
    await pause(BEAT);
    if (wish !== wishes || missed || !inLine()) return;
    await follow(element("step-on"));
  } while (!("ended" in element("line").dataset));
}

function step(id) {
  wishes += 1;
  return inLine() ? follow(element(id)) : goInGame(STEPS[id]());
}

function aimAt(search) {
  query = new URLSearchParams(search);
  scrub.value = at = Number(query.get("at"));
}

function carryOn() {
  missed = null;
  fault.hidden = true;
  analyse();
}

function draw(html) {
  const from = Number(element("board").dataset.at);
  const before = snapshot(element("board"));
  put(html);
  review.classList.toggle("branched", inLine());
  if (inLine() || Number(element("board").dataset.at) === from + 1) animate(before, element("board"));
}

async function analyse() {
  if (analysing) return;
  analysing = true;
  try {
    while (!("done" in element("turning-points").dataset)) {
      put(await moreAnalysis(queryAt(at)));
      if ("pending" in element("comment").dataset) go(at);
      await pause(element("turning-points").dataset.wait ?? 0);
    }
    if ("opening" in review.dataset && !wishes) {
      delete review.dataset.opening;
      go(Number(element("turning-points").dataset.costliest));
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
  const link = event.target.closest("a[data-at], a[data-line], #steps a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.id in STEPS) return step(link.id);
  wishes += 1;
  if (link.dataset.at) goInGame(Number(link.dataset.at));
  else if (link.dataset.line === "play") playLine(link);
  else follow(link);
  viewer.focus({ preventScroll: true });
  const { top, bottom } = viewer.getBoundingClientRect();
  if (top < 0 || Math.max(bottom, element("comment").getBoundingClientRect().bottom) > innerHeight) viewer.scrollIntoView();
});

fault.querySelector("button").addEventListener("click", () => {
  if (missed) aimAt(missed);
  carryOn();
  go(at);
  viewer.focus({ preventScroll: true });
});
addEventListener("online", carryOn);

addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || event.target === scrub || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  step(KEYS[event.key]);
});

scrub.addEventListener("input", () => {
  wishes += 1;
  goInGame(Number(scrub.value));
});
share.addEventListener("click", async () => {
  await navigator.clipboard.writeText(location.href);
  share.textContent = share.dataset.copied;
});

scrub.hidden = false;
share.hidden = !navigator.clipboard; // plain http has none, and the address bar serves as well
markCurrent();
analyse();
