// Keeps a visitor's places in the queues: asks how they stand, and on the queues' own page answers a match.
import { ask, csrfToken } from "../board/js/requests.js";
import { noteSeals } from "../board/js/seals.js";

const POLL = { waiting: 700, found: 250, lost: 2000, idle: 20000 }; // ms
const SETTLING = 500; // ms for which a question that has just come over another page takes no tap

const seek = () => document.getElementById("seek");
const news = document.getElementById("seek-news");
const ownPage = seek().matches(".seek-page");
const address = new URL(seek().querySelector("form").action).pathname;
const title = document.title;

let timer = null;
let requests = 0; // only the latest one's answer is shown
let pressing = false;
let dealt = false;
let askedAt = -Infinity;
let shown = shapeOf(seek());

// All that a redraw would change, but for the figures, which change in place.
function shapeOf(root) {
  const copy = root.cloneNode(true);
  for (const part of copy.querySelectorAll("[data-live], [name=csrfmiddlewaretoken], #notice")) part.remove();
  return copy.outerHTML;
}

function setFigure(name, text) {
  const figure = seek().querySelector(`[data-live="${name}"]`);
  if (figure && figure.textContent !== text) figure.textContent = text;
}

function tell(words) {
  if (news.textContent !== words) news.textContent = words;
}

function show(fresh, pressed) {
  const [old, shape] = [seek(), shapeOf(fresh)];
  if (shape === shown && !pressed) {
    for (const figure of fresh.querySelectorAll("[data-live]")) setFigure(figure.dataset.live, figure.textContent);
    return;
  }
  const focused = old.contains(document.activeElement);
  const found = fresh.dataset.state === "found" && old.dataset.state !== "found";
  shown = shape;
  old.replaceWith(fresh);
  // Not on a button: an Enter that was meant for a card must not answer.
  if (focused || found) fresh.focus({ preventScroll: true });
  tell(fresh.querySelector("#notice, #seek-status").textContent);
  if (!found || ownPage) return;
  askedAt = performance.now();
  const board = document.getElementById("board");
  if (board) import("../board/js/sound.js").then(({ chime }) => chime(board), () => {});
}

async function request(fields = null) {
  clearTimeout(timer);
  const number = (requests += 1);
  const query = `?${ownPage ? "" : "bar&"}${fields || seek().dataset.state === "idle" ? "" : "waiting"}`;
  pressing = Boolean(fields);
  const { html, redirected, status } = await ask(address + query, fields ? { method: "POST", body: fields } : {});
  if (number !== requests) return;
  pressing = false;
  dealt = Boolean(redirected);
  const fresh = new DOMParser().parseFromString(html ?? "", "text/html").querySelector(ownPage ? ".seek-page" : ".seek-bar");
  if (fresh) show(fresh, Boolean(fields));
  else if (fields && ownPage && [403, 429].includes(status)) return submitPlainly(fields.get("do"));
  else if (!dealt) return fail(fields ? news.dataset.failed : news.dataset.lost);
  carryOn();
}

// The site has a whole page that names the cause, such as blocked cookies.
function submitPlainly(value) {
  const form = seek().querySelector("form");
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "do", value }));
  form.submit();
}

function fail(words) {
  seek().querySelector("#seek-status").textContent = words;
  tell(words);
  shown = null;
  timer = setTimeout(request, POLL.lost);
}

async function recount() {
  const number = requests;
  const { html, status } = await ask(seek().dataset.counts);
  if (number !== requests) return;
  if (status === 200) for (const [name, text] of Object.entries(JSON.parse(html))) setFigure(name, text);
  carryOn();
}

function carryOn() {
  clearTimeout(timer);
  const { state } = seek().dataset;
  const answer = seek().querySelector('[data-action="accept"]:enabled');
  const call = dealt ? news.dataset.dealt : answer && seek().querySelector("#seek-status").textContent;
  document.title = call && document.hidden ? `● ${call}` : title;
  if (dealt) return document.hidden || location[ownPage ? "replace" : "assign"](`${address}?waiting`);
  seek().querySelector(".cut")?.toggleAttribute("hidden", true);
  noteSeals(seek());
  // A page that nobody is looking at must not begin a game on the clock.
  if (answer && ownPage && !document.hidden) return answer.click();
  if (state !== "idle") timer = setTimeout(request, POLL[answer ? "waiting" : state]);
  else if (ownPage && !document.hidden) timer = setTimeout(recount, POLL.idle);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("#seek button");
  if (!button) return;
  event.preventDefault();
  if (event.isTrusted && performance.now() < askedAt + SETTLING) return;
  const fields = new URLSearchParams(new FormData(button.form));
  fields.set("do", button.value);
  fields.set("csrfmiddlewaretoken", csrfToken(button.form));
  request(fields);
});

function wake() {
  if (pressing) return;
  if (dealt || document.hidden || (!ownPage && seek().dataset.state === "idle")) carryOn();
  else request();
}

document.addEventListener("visibilitychange", wake);
addEventListener("pageshow", (event) => event.persisted && ((dealt = false), wake()));
carryOn();
