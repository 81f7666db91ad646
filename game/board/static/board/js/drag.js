// Dragging a card from the hand: to the cloth, onto the card that it covers, or beside the lead.
import { tiltOf } from "./motion.js";
import { press, transferButton } from "./presses.js";

const SLACK = 10; // px that a finger may wander before the card follows it
const TAP = 20; // px within which a thumb that slid on the card was still tapping it

export function enableDragging(stage) {
  let drag = null;
  let handled = false; // the click that the browser sends after this gesture is no tap

  const find = (selector) => stage.querySelector(selector);
  // By name, since the answer to an earlier press may replace the board under the finger.
  const held = () => find(`#hand [data-card="${drag.name}"]:enabled`);

  addEventListener("pointerdown", (event) => {
    if (drag && event.pointerId !== drag.pointer) return cancel();
    if (!event.isPrimary) return;
    handled = false;
    const card = event.target.closest("#hand button:enabled");
    if (!card || event.button) return;
    drag = { card, name: card.dataset.card, pointer: event.pointerId, x: event.clientX, y: event.clientY, farthest: 0 };
  });

  addEventListener("pointermove", (event) => {
    if (event.pointerId !== drag?.pointer) return;
    const [card, dx, dy] = [held(), event.clientX - drag.x, event.clientY - drag.y];
    drag.farthest = Math.max(drag.farthest, Math.hypot(dx, dy));
    if (!card || drag.farthest < SLACK) return;
    drag.hold?.cancel();
    const pose = { transform: `translate(${dx}px, ${dy}px) ${tiltOf(card.firstElementChild)}` };
    drag.hold = card.firstElementChild.animate([pose, pose], { fill: "forwards" });
    card.classList.add("aloft");
    for (const place of places(card)) place.classList.add("droppable");
  });

  addEventListener("pointerup", (event) => {
    if (event.pointerId !== drag?.pointer) return;
    const card = held();
    if (card === drag.card && !drag.hold) return (drag = null); // a tap, which the click plays
    const tapped = drag.farthest < TAP;
    const value = card && (tapped ? drag.card.value : dropped(card, event));
    if (value && press(value) && !tapped) finish();
    else cancel();
  });

  addEventListener("pointercancel", () => drag && cancel());
  addEventListener("keydown", (event) => {
    if (!drag || event.key !== "Escape") return;
    event.stopPropagation(); // or it would also take back a laid card
    cancel();
  }, true);

  addEventListener("click", (event) => {
    if (!handled || !event.isTrusted || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);

  function targets(card) {
    return (card.dataset.covers?.split(" ") ?? []).map((name) => find(`#table [data-card="${name}"]`));
  }

  function places(card) {
    return [...targets(card), "transfers" in card.dataset && find(".transfer-place")].filter(Boolean);
  }

  // Returns the press that a drop at this point stands for, if any.
  function dropped(card, point) {
    if (!holds(find(".felt"), point) || point.clientY >= find(".hand-zone").getBoundingClientRect().top) return null;
    const target = targets(card).find((other) => holds(other.firstElementChild, point))?.dataset.card;
    if (!card.matches(".raised")) return target ? `${card.value} ${target}` : card.value;
    // A raised card has been asked about, and where it lands is the answer.
    if (target) return `target ${target}`;
    const place = find(".transfer-place");
    return "transfers" in card.dataset && holds(place, point, place.offsetWidth / 2) ? transferButton()?.value : null;
  }

  // The card stays where it was dropped until the answer comes.
  function finish() {
    for (const place of stage.querySelectorAll(".droppable")) place.classList.remove("droppable");
    drag = null;
    handled = true;
  }

  function cancel() {
    drag.hold?.cancel();
    held()?.classList.remove("aloft");
    finish();
  }
}

function holds(element, { clientX, clientY }, margin = 0) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left - margin <= clientX && clientX <= right + margin && top <= clientY && clientY <= bottom;
}
