// Sends presses one at a time, queues those made meanwhile, and drops accidental ones.
import { explain } from "./messages.js";
import { outcomeOf } from "./outcomes.js";

const DOUBLE_TAP = { ms: 300, px: 24 };
const CLICK_FOLLOWS = 50; // ms after the release, at most
const MOVING = ["card", "target", "transfer", "show", "confirm", "undo", "take", "pass"];
const TIMELESS = ["skip", "preset", "say", "leave"]; // these mean the same whoever moves meanwhile

const stage = document.getElementById("stage");
const find = (selector) => stage.querySelector(selector);

let sent = null; // the press that awaits its answer
let queued = []; // those made meanwhile
let lastTap = null;
let begin = null; // shows a half-made move
let held = null; // while a control is held down: what waits for its release

export const awaited = () => sent;

// A defender's `confirm` can only be a transfer, and its label says so.
const transferButton = () =>
  find('[data-action="transfer"]') ?? (find('[data-action="take"]') && find('[data-action="confirm"]'));

// Returns what a place beside the lead, or its key, presses. Only one card can be shown, so that one is raised first.
export const buttonOfPlace = (verb) =>
  verb === "transfer" ? transferButton() : (find('[data-action="show"]') ?? find("[data-shows]:enabled"));

// A drop also names its place: `card 9c 9s`, `transfer 9c` and `show 9c` are all sent by the button `card 9c`.
function buttonFor(value) {
  const [action, card, target] = value.split(" ");
  if (["transfer", "show"].includes(action) && card) return find(`[value="card ${card}"][data-${action}s]:enabled`);
  return find(target ? `[value="${action} ${card}"][data-covers~="${target}"]:enabled` : `button[value="${value}"]:enabled`);
}

// Returns whether the board offers this press.
export function press(value) {
  const button = buttonFor(value);
  if (!button) return false;
  const own = button.value;
  button.value = value;
  button.click();
  button.value = own;
  return true;
}

// Marks the request as finished. Returns the press that it carried.
export function settle() {
  const value = sent;
  sent = null;
  return value;
}

// Sends the next queued press, if it is still the visitor's turn and nothing was refused.
export function pressQueued(answered) {
  // An impatient second tap is dropped alone. A confirming one still finds its button.
  queued = queued.filter((value) => value !== answered || buttonFor(value));
  const next = queued.shift();
  const foreseen = find('#board:is([data-state="visitor"], [data-late])') && !find("#notice");
  const made = next && (foreseen || TIMELESS.includes(next)) && press(next);
  if (!made) queued = [];
  if (made && !sent) return pressQueued(next); // it needed no request
  for (const value of queued) buttonFor(value)?.classList.add("pressed");
  return made;
}

// Puts the board back as it was before the presses that went unanswered.
export function forgetPresses() {
  queued = [];
  for (const element of stage.querySelectorAll(".pressed, .aloft")) element.classList.remove("pressed", "aloft");
  for (const picture of stage.querySelectorAll(".card svg")) picture.getAnimations().forEach((flight) => flight.cancel());
}

// The second half of a double tap may hit a control that has just moved under the finger.
function isDoubleTap(event, control) {
  if (!event.isTrusted || !event.detail) return false;
  const previous = lastTap;
  const near = previous && Math.hypot(event.clientX - previous.clientX, event.clientY - previous.clientY) < DOUBLE_TAP.px;
  if (near && event.timeStamp - previous.timeStamp < DOUBLE_TAP.ms && !control.matches(".armed.card, .armed.at-last")) return true;
  lastTap = event;
  return false;
}

function onClick(event) {
  const control = event.target.closest('#board button:not([type="button"]), .buttons a, .transfer-place');
  if (!control) return;
  if (control.dataset.why) {
    event.preventDefault();
    return explain(control.dataset.why);
  }
  if (isDoubleTap(event, control)) return event.preventDefault();
  if (control.matches(".transfer-place")) return buttonOfPlace(control.dataset.drop)?.click();
  if (sent) {
    event.preventDefault();
    if (![...MOVING, ...TIMELESS].includes(control.dataset.action)) return;
    queued.push(control.value);
  } else if (typeof outcomeOf(control.value) === "string") {
    event.preventDefault();
    return begin(outcomeOf(control.value));
  }
  control.classList.add("pressed");
}

// A click is lost if its control is replaced between the press and the release, so the next board waits.
export function afterRelease(work) {
  if (held) held.push(work);
  else work();
}

function release() {
  const waiting = held ?? [];
  held = null;
  for (const work of waiting) setTimeout(afterRelease, CLICK_FOLLOWS, work);
}

export function enablePresses(showBegun) {
  begin = showBegun;
  stage.addEventListener("pointerdown", ({ target }) => target.closest("a, button:enabled, summary") && (held ??= []));
  for (const kind of ["pointerup", "pointercancel", "contextmenu", "blur"]) addEventListener(kind, release);
  addEventListener("pointermove", ({ buttons, pointerType }) => pointerType === "mouse" && !buttons && release());
  stage.addEventListener("click", onClick, true);
  stage.addEventListener("htmx:configRequest", ({ detail }) => (sent = detail.parameters.do));
}
