// Runs the board: shows each response, and paces the computers' moves.
// The server decides everything; no module here knows a rule of the game.
import { announce } from "./announce.js";
import { enableDragging } from "./drag.js";
import { enableKeys, focusMemory } from "./keys.js";
import { cancelRetry, carryNotice, clearFault, enableMessages, retryLater, showFault } from "./messages.js";
import { animate, fetchPictures, snapshot } from "./motion.js";
import { addHalfMove, outcomeOf, readOutcomes, showHalfMove, showMove } from "./outcomes.js";
import { afterRelease, awaited, enablePresses, forgetPresses, press, pressQueued, settle } from "./presses.js";
import { csrfToken, faultOf } from "./requests.js";
import { noteSeals } from "./seals.js";
import { enableDialogs } from "./dialog.js";
import { enableSound, sound } from "./sound.js";

const BEAT = { calm: 1300, normal: 800, fast: 400 }; // ms that each move stays in sight
const AUTOMATIC = ["continue", "deal"];
const NEXT_BOARD = "<!-- next board -->"; // parts the boards of one answer
const LOST = { "htmx:sendError": "offline", "htmx:sendAbort": "offline", "htmx:timeout": "timeout" };

const stage = document.getElementById("stage");
const board = () => document.getElementById("board");

let notBefore = 0; // the earliest time at which the next automatic move may be shown
let finishDeal = null;
let shownAhead = null; // when the move that awaits its answer was put on the table
let upcoming = []; // the boards that have come and wait for their beat
let nextBeat = null;

function receive({ detail }) {
  detail.shouldSwap = detail.isError = false;
  const { xhr, serverResponse: html } = detail;
  const pause = [...AUTOMATIC, "hint"].includes(awaited()) ? Number(xhr.getResponseHeader("Retry-After")) : 0;
  if (pause || !html.includes('id="board"')) return fail(faultOf(xhr.status), pause);
  // The computer's move is asked for at once but shown after a fixed pause, so its thinking time reveals nothing.
  if (awaited() === "continue") setTimeout(afterRelease, notBefore - performance.now(), () => showInTurn(html));
  else setTimeout(showInTurn, 0, html);
}

function showInTurn(html) {
  upcoming = html.split(NEXT_BOARD);
  showNext();
}

function showNext() {
  const html = upcoming.shift();
  if (html) show(upcoming.length ? completed(html, board()) : html);
}

// A passing board holds only what a move changes. Returns it with the rest taken from the old one.
function completed(html, old) {
  const [fresh, kept] = [new DOMParser().parseFromString(html, "text/html").getElementById("board"), old.cloneNode(true)];
  if (!("passing" in fresh.dataset)) return html;
  kept.querySelector("[data-dealt]")?.removeAttribute("data-dealt");
  kept.querySelector(".resign").disabled = true;
  fresh.querySelector(".bar").replaceWith(kept.querySelector(".bar"));
  fresh.querySelector("#latest").before(...kept.querySelectorAll(".usual"));
  fresh.querySelector(".game-rules").replaceWith(...kept.querySelectorAll(".felt ~ *"));
  return fresh.outerHTML;
}

// Swaps the board in several short tasks, so that a slow phone still responds to taps.
function show(html, news = false) {
  const before = snapshot(board());
  const restoreFocus = focusMemory(stage, news);
  const previous = swap(board(), html);
  const current = board();
  const answered = settle() ?? (news ? null : "continue");
  const since = shownAhead;
  shownAhead = null;
  readOutcomes(news);
  if (news || AUTOMATIC.includes(answered)) carryNotice(previous, current, news);
  clearFault();
  finishDeal?.();
  noteSeals(current);
  loadAccuracy();
  if (current.dataset.state === "over") document.getElementById("learn-offer")?.remove();
  stage.dispatchEvent(new CustomEvent("board:shown", { detail: { previous } }));
  pressQueued(answered);
  soon(() => current.offsetHeight); // forces the layout
  soon(restoreFocus);
  requestAnimationFrame(() => {
    const flights = animate(before, current);
    setTimeout(() => {
      announce(stage, previous, current, news);
      sound(flights, previous, current);
      if (current.isConnected) scheduleAutomatic(flights.duration, since);
    });
  });
}

// Changes the board in place, with no word from the server.
function change(edit) {
  const [before, previous] = [snapshot(board()), board().cloneNode(true)];
  const restoreFocus = focusMemory(stage, false);
  edit();
  restoreFocus();
  sound(animate(before, board()), previous, board());
  return previous;
}

function begin(name) {
  cancelRetry();
  board().querySelector("#notice")?.remove();
  announce(stage, change(() => showHalfMove(name)), board(), false);
}

function playAhead() {
  const move = outcomeOf(awaited());
  if (!move?.cards) return;
  // The focus waits on the stage: on another card, a second Enter would be a press that was not meant.
  const focused = stage.contains(document.activeElement);
  change(() => showMove(move, awaited().startsWith("show")));
  if (focused) stage.focus({ preventScroll: true });
  shownAhead = performance.now();
}

// Shows a board that other people's moves have changed.
export const showNews = (html) => show(html, true);

// A board of another position is older or newer than this one, and then the next answer brings the settings.
function redraw({ detail }) {
  const position = (root) => root?.querySelector('[name="position"]')?.value;
  if (!awaited() && position(board()) && position(detail.board) === position(board())) show(detail.board.outerHTML, true);
}

// Replaces the board, but not a field that is being typed in: a new one would close a phone's keyboard.
const twinOf = (field, root) => root.querySelector(`input[name="${field.name}"]`);

function ancestry(element, root) {
  return element === root ? [root] : [element, ...ancestry(element.parentElement, root)];
}

// Returns the board as it was.
function swap(old, html) {
  const previous = replaceBoard(old, html);
  for (const { id } of previous.querySelectorAll("details[id][open]")) document.getElementById(id)?.toggleAttribute("open", true);
  return previous;
}

function replaceBoard(old, html) {
  const field = document.activeElement;
  if (old.contains(field) && field.matches("input")) {
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("board");
    const twin = twinOf(field, fresh);
    const [kept, twins] = [ancestry(field, old), twin ? ancestry(twin, fresh) : []];
    twin?.closest("details")?.toggleAttribute("open", true); // or the field would lose the focus
    if (kept.length === twins.length) return renewAround(kept, twins);
  }
  htmx.swap(old, html, { swapStyle: "outerHTML", settleDelay: 0 });
  const [name, next] = [old, document.getElementById("board")].map((board) => board.querySelector('input[name="name"]'));
  if (name && next) next.value = name.value;
  return old;
}

function renewAround(kept, twins) {
  const previous = kept[kept.length - 1].cloneNode(true);
  for (let level = 1; level < kept.length; level++) {
    const [parent, child, model] = [kept[level], kept[level - 1], twins[level]];
    for (const name of parent.getAttributeNames()) if (!model.hasAttribute(name)) parent.removeAttribute(name);
    for (const { name, value } of model.attributes) parent.setAttribute(name, value);
    for (const node of [...parent.childNodes]) if (node !== child) node.remove();
    const nodes = [...model.childNodes];
    const place = nodes.indexOf(twins[level - 1]);
    child.before(...nodes.slice(0, place));
    child.after(...nodes.slice(place + 1));
  }
  return previous;
}

function soon(work) {
  if (window.scheduler) scheduler.postTask(work, { priority: "user-blocking" });
  else work();
}

// A first visit does without the script that only the end of a game needs. If it fails to come, a link is left.
function loadAccuracy() {
  if (stage.querySelector("game-accuracy")) import("./accuracy.js").catch(() => {});
}

function scheduleAutomatic(motion, since = null) {
  const beat = BEAT[board().dataset.pace];
  // The visitor's card has been in sight since the tap. Counting from then also hides the computer's thinking time.
  const spent = since ? Math.min(performance.now() - since, beat * 0.75) : 0;
  notBefore = performance.now() + beat - spent + Math.max(0, motion - beat / 2);
  clearTimeout(nextBeat);
  if (upcoming.length) return (nextBeat = setTimeout(afterRelease, notBefore - performance.now(), showNext));
  const automatic = stage.querySelector(".automatic");
  if (automatic) setTimeout(send, 0, automatic.value);
}

// One tab deals at a time, so that the second finds the first one's session.
function send(value) {
  if (value !== "deal" || !navigator.locks || !navigator.cookieEnabled) return press(value);
  const dealt = () => new Promise((resolve) => (press(value) ? (finishDeal = resolve) : resolve()));
  navigator.locks.request("deal", dealt).catch(() => press(value));
}

function fail(kind, pause = 0) {
  const failed = settle();
  finishDeal?.();
  // A hint is no longer wanted once the visitor has chosen a move.
  if (failed === "hint" && pressQueued(failed)) return;
  forgetPresses();
  if (shownAhead) change(showHalfMove); // the cards return
  shownAhead = null;
  if (!retryLater(pause, () => send(failed))) showFault(kind, () => send(failed));
  stage.dispatchEvent(new CustomEvent("board:failed", { detail: { kind } }));
}

function start() {
  stage.addEventListener("htmx:configRequest", ({ detail }) => {
    cancelRetry();
    upcoming = []; // the answer will be newer than any of them
    detail.headers["Durak-Boards"] = "all";
    detail.parameters.csrfmiddlewaretoken = csrfToken(detail.elt);
    addHalfMove(detail.parameters);
  });
  stage.addEventListener("htmx:beforeSend", playAhead);
  stage.addEventListener("htmx:beforeSwap", receive);
  document.addEventListener("settings:saved", redraw);
  for (const [event, kind] of Object.entries(LOST)) stage.addEventListener(event, () => fail(kind));
  for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, fetchPictures);
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  if (location.search.includes("notice=")) history.replaceState(null, "", location.pathname);

  readOutcomes();
  enablePresses(begin);
  enableDragging(stage);
  enableKeys(stage, enableDialogs(stage));
  enableMessages();
  enableSound(stage);
  stage.removeAttribute("hx-disable");
  htmx.process(stage);
  noteSeals(board());
  loadAccuracy();
  scheduleAutomatic(0);
}

// A browser that cannot parse these modules, or lacks the newest thing that they need, keeps the plain forms.
export const running = Boolean(window.htmx) && CSS.supports("selector(:not(a, :is(b)))");
if (running) start();
