// The messages over the board: the server's notices, and faults with their way to try again.
import { say } from "./announce.js";

const RETRIES = 3;
const LONGEST_PAUSE = 30; // s; nobody sits through more
const NOTICE_KEPT = 4000; // ms

const stage = document.getElementById("stage");
const fault = document.getElementById("fault");
const button = fault.querySelector("button");

let retry = null;
let onlyMinor = false;
let timer = null;
let retries = 0; // made in a row by the page itself

export function enableMessages() {
  button.addEventListener("click", () => {
    hide();
    retry();
  });
  stage.addEventListener("click", (event) => {
    if (!event.target.closest("[data-dismiss]")) return;
    event.preventDefault();
    stage.focus({ preventScroll: true });
    document.getElementById("notice").remove();
  });
}

// Shows why a card cannot be played. The words came with the board.
export function explain(why) {
  document.getElementById("why").textContent = why;
  say(stage, [why]);
}

// A notice outlives the steps that the game makes by itself, and for a while the moves of other people.
export function carryNotice(previous, current, news) {
  const notice = previous.querySelector("#notice");
  if (!notice || current.querySelector("#notice")) return;
  notice.dataset.announced ||= performance.now();
  if (news && performance.now() - notice.dataset.announced > NOTICE_KEPT) return;
  current.querySelector(".felt").append(notice);
}

function display(kind) {
  fault.querySelector("p").textContent = fault.dataset[kind];
  button.hidden = kind === "waiting";
  fault.hidden = false;
}

function hide() {
  if (fault.contains(document.activeElement)) stage.focus({ preventScroll: true });
  fault.hidden = true;
}

// A `minor` fault, such as a dialog's, must not replace the retry that the game itself is waiting for.
export function showFault(kind, again, minor = false) {
  if (minor && !fault.hidden && !onlyMinor) return button.focus({ preventScroll: true });
  onlyMinor = minor;
  // Only a fresh page brings a new token.
  retry = kind === "token" ? () => location.reload() : again;
  retries = 0;
  display(kind);
  button.focus({ preventScroll: true });
}

// Waits as long as a busy server asked, and up to half as long again, so that its visitors do not all return at once.
// Returns false if it is time to leave the retry to the visitor.
export function retryLater(seconds, again) {
  if (!(seconds > 0 && seconds <= LONGEST_PAUSE && retries < RETRIES)) return false;
  retries += 1;
  onlyMinor = false;
  display("waiting");
  timer = setTimeout(again, seconds * (1000 + 500 * Math.random()));
  return true;
}

// Any press takes the place of the one that failed.
export function cancelRetry() {
  clearTimeout(timer);
  if (!button.hidden) hide();
}

// Repeats the lost press. Call it when the connection is back and the board has not changed.
export function retryFault() {
  if (!fault.hidden && !button.hidden) button.click();
}

export function clearFault() {
  retries = 0;
  hide();
}
