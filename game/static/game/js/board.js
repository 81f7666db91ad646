// Runs the board: sends presses through htmx, keeps the beat, and shows each answer in its turn.
// The server decides everything; no module here knows a rule of the game.
import { announce } from "./announce.js";
import { enableDragging } from "./drag.js";
import { focusMemory, enableKeys } from "./keys.js";
import { animate, snapshot } from "./motion.js";
import { fetchPictures } from "./pictures.js";
import { noteSeals } from "./seals.js";
import { enableSheets } from "./sheet.js";
import { enableSound, sound } from "./sound.js";

const BEAT = { calm: 1300, normal: 800, fast: 400 }; // ms that each move stays in sight
const DOUBLE_TAP = { ms: 300, px: 24 };
const FAULTS = { 403: "token", 429: "busy", 503: "busy" };

const stage = document.getElementById("stage");
const fault = document.getElementById("fault");
const board = () => document.getElementById("board");
const control = (value) => stage.querySelector(`button[value="${value}"]:enabled`);

let sent = null; // the press that awaits its answer
let queued = []; // cards tapped meanwhile, to join the one being laid
let lastTap = null;
let notBefore = 0; // when the position on show has had its beat
let retry = null;
let finishDeal = null;

function press(button, value = button.value) {
  // A dropped card also names its target.
  const own = button.value;
  button.value = value;
  button.click();
  button.value = own;
}

// Whatever slides under a finger between the halves of a double tap was not meant.
function isDoubleTap(event, button) {
  if (!event.isTrusted || !event.detail) return false;
  const previous = lastTap;
  const near = previous && Math.hypot(event.clientX - previous.clientX, event.clientY - previous.clientY) < DOUBLE_TAP.px;
  if (near && event.timeStamp - previous.timeStamp < DOUBLE_TAP.ms && !button.matches(".armed.card, .armed.at-last")) return true;
  lastTap = event;
  return false;
}

stage.addEventListener("click", (event) => {
  const button = event.target.closest("#board button");
  if (!button) return;
  if (isDoubleTap(event, button)) return event.preventDefault();
  if (sent) {
    event.preventDefault();
    if (button.dataset.action !== "card" || !sent.startsWith("card")) return;
    queued.push(button.value);
  }
  button.classList.add("pressed");
}, true);

stage.addEventListener("htmx:configRequest", ({ detail }) => {
  sent = detail.parameters.do;
  // A tab opened at the same moment may have replaced the cookie that this page's token came from.
  const token = document.cookie.match(/\bcsrftoken=(\w+)/)?.[1];
  if (token) detail.parameters.csrfmiddlewaretoken = token;
});

stage.addEventListener("htmx:beforeSwap", ({ detail }) => {
  detail.shouldSwap = detail.isError = false;
  const html = detail.serverResponse;
  if (!html.includes('id="board"')) return fail(FAULTS[detail.xhr.status] ?? "error");
  // The computer's move is asked for at once but shown on the beat, so its thinking time tells nothing.
  const wait = sent === "continue" ? notBefore - performance.now() : 0;
  setTimeout(show, wait, html);
});
stage.addEventListener("htmx:sendError", () => fail("offline"));
stage.addEventListener("htmx:timeout", () => fail("timeout"));

// In several short tasks and not one long one, so that a slow phone still answers taps meanwhile.
function show(html) {
  const previous = board();
  const before = snapshot(previous);
  const restoreFocus = focusMemory(stage);
  htmx.swap(previous, html, { swapStyle: "outerHTML", settleDelay: 0 });
  sent = null;
  fault.hidden = true;
  finishDeal?.();
  const current = board();
  soon(() => current.offsetHeight); // the layout
  soon(restoreFocus);
  requestAnimationFrame(() => {
    const flights = animate(before, current);
    setTimeout(() => {
      announce(stage, previous, current);
      sound(flights, previous, current);
      if (current.isConnected) carryOn(flights.duration);
    });
  });
}

function soon(work) {
  if (window.scheduler) scheduler.postTask(work, { priority: "user-blocking" });
  else work();
}

function carryOn(motion) {
  const { pace, laying } = board().dataset;
  notBefore = performance.now() + BEAT[pace] + Math.max(0, motion - BEAT[pace] / 2);
  noteSeals(board());
  const next = laying === undefined ? null : control(queued.shift());
  if (!next) queued = [];
  const automatic = next ?? stage.querySelector(".automatic");
  if (automatic) setTimeout(automatic.value === "deal" ? deal : press, 0, automatic);
}

// One tab deals at a time, so that the second finds the first one's session.
function deal(button) {
  if (!navigator.locks || !navigator.cookieEnabled) return press(button);
  const dealt = () => new Promise((resolve) => { finishDeal = resolve; press(button); });
  navigator.locks.request("deal", dealt).catch(() => press(button));
}

function fail(kind, again = null) {
  if (!again) {
    const [action, card] = sent.split(" ");
    const value = sent;
    const button = control(value) ?? control(`${action} ${card}`);
    again = () => button.isConnected && press(button, value);
    sent = null;
    queued = [];
    finishDeal?.();
    for (const element of stage.querySelectorAll(".pressed, .aloft")) element.classList.remove("pressed", "aloft");
    for (const picture of stage.querySelectorAll(".card svg")) picture.getAnimations().forEach((flight) => flight.cancel());
  }
  // Only a fresh page brings a new token.
  retry = kind === "token" ? () => location.reload() : again;
  fault.querySelector("p").textContent = fault.dataset[kind];
  fault.hidden = false;
  fault.querySelector("button").focus({ preventScroll: true });
}

function tryAgain() {
  if (fault.hidden) return;
  stage.focus({ preventScroll: true });
  fault.hidden = true;
  retry();
}

fault.querySelector("button").addEventListener("click", tryAgain);
for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, fetchPictures, { once: true });
addEventListener("pageshow", (event) => event.persisted && location.reload());
if (location.search.includes("notice=")) history.replaceState(null, "", location.pathname);

const openSheet = enableSheets(stage, fail);
enableKeys(stage, openSheet);
enableSound(stage);
enableDragging(stage, press, () => sent !== null);
htmx.process(stage);
carryOn(0);
