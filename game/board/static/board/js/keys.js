// The keyboard, and where the focus goes when the board is replaced.
import { readPosition } from "./announce.js";
import { buttonOfPlace } from "./presses.js";

const ACTIONS = {
  g: "confirm", t: "take", p: "pass", c: "target", f: "transfer", o: "show", u: "undo", escape: "undo", h: "hint",
  r: "redeal", k: "keep", e: "skip", n: "again", m: "stronger", v: "review", q: "resign", l: "log", s: "settings",
};
// The same keys in the two layouts.
const RUSSIAN = "йцукенгшщзфывапролдячсмить";
const LATIN = "qwertyuiopasdfghjklzxcvbnm";
const ROWS = ["#table", "#hand", ".buttons"];

const controls = (stage, row) => [...stage.querySelectorAll(`${row} :is(button:enabled, a):not(.automatic)`)];
const focus = (element) => element?.focus({ preventScroll: true });

function buttonOf(stage, action) {
  if (["transfer", "show"].includes(action)) return buttonOfPlace(action);
  return stage.querySelector(`:is(.buttons, .bar) [data-action="${action}"]:not(:disabled)`);
}

function firstChoice(stage) {
  const wanted = [".armed", ".advised", '.buttons [data-action="target"]', '[data-action="show"]', '#table [data-action="target"]', '#hand button:not([data-action="why"])', ".buttons .primary"];
  return wanted.map((selector) => stage.querySelector(`${selector}:not(:disabled, .automatic, span)`)).find(Boolean)
    ?? controls(stage, ".buttons").pop();
}

const nameOf = (control) => control.getAttribute("value") ?? control.getAttribute("href") ?? control.textContent;

let pointing = false; // the last press came from a mouse or a finger

export function enableKeys(stage, openDialog) {
  addEventListener("pointerdown", () => (pointing = true));
  addEventListener("keydown", (event) => {
    pointing = false;
    const { target } = event;
    const within = stage.contains(target);
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input")) return;
    if (!within && target !== document.body) return;
    const typed = event.key.toLowerCase();
    const key = (typed.length === 1 && LATIN[RUSSIAN.indexOf(typed)]) || typed;

    if (key === "arrowleft" || key === "arrowright" || (within && (key === "arrowup" || key === "arrowdown"))) {
      if (move(stage, target, key)) event.preventDefault();
    } else if (event.repeat) {
      // A key held down must not play on by itself.
      if (key === "enter") event.preventDefault();
    } else if (key === "?") openDialog(stage.dataset.keys);
    else if (key === "i") readPosition(stage);
    else if (key in ACTIONS) {
      const button = buttonOf(stage, ACTIONS[key]);
      focus(button);
      button?.click();
    }
  });
}

function move(stage, from, key) {
  const rows = ROWS.map((row) => controls(stage, row)).filter((row) => row.length);
  const index = rows.findIndex((row) => row.includes(from));
  const step = key === "arrowleft" || key === "arrowup" ? -1 : 1;
  let next = firstChoice(stage);
  if (index >= 0 && (key === "arrowleft" || key === "arrowright")) {
    const row = rows[index];
    next = row[(row.indexOf(from) + step + row.length) % row.length];
  } else if (index >= 0) {
    const row = rows[index + step];
    next = row?.find((control) => control.dataset.action !== "hint");
  }
  next?.focus(); // with large text the board scrolls, and follows the focus
  return next;
}

// Call before the board is replaced; call the result after.
export function focusMemory(stage, news) {
  const active = document.activeElement;
  if (!stage.contains(active)) return () => {};
  // Another person's move leaves the focus on the same control, if that is still there.
  const same = () => [...stage.querySelectorAll(`${active.localName}:not(:disabled)`)].find((one) => nameOf(one) === nameOf(active));
  if ((news && active !== stage) || active.matches("input")) {
    return () => focus(active.isConnected ? active : (same() ?? stage));
  }
  // A notice or an offer keeps the focus while the game goes on.
  const aside = ["[data-dismiss]", ".usual"].find((selector) => active.matches(selector));
  // A card focused unasked would be played by a space bar that was meant to scroll.
  return () => focus((aside && stage.querySelector(aside)) || (!pointing && firstChoice(stage)) || stage);
}
