// Dragging a card from the hand: to the cloth, onto the card that it covers, or beside the lead.
import { explain } from "./messages.js";
import { tiltOf } from "./motion.js";
import { buttonOfPlace, press } from "./presses.js";

const SLACK = 10; // px that a finger may wander before the card follows it
const TAP = 20; // px within which a thumb that slid on the card was still tapping it

export function enableDragging(stage) {
  let drag = null;
  let handled = false; // the click that the browser sends after this gesture is no tap

  const find = (selector) => stage.querySelector(selector);
  const besideTheLead = () => [...stage.querySelectorAll("[data-drop]")];
  // By name, since the answer to an earlier press may replace the board under the finger.
  const held = () => find(`#hand [data-card="${drag.name}"]:enabled`);

  addEventListener("pointerdown", (event) => {
    if (drag) return cancel(); // a second finger, or a click after a release that was lost
    if (!event.isPrimary) return;
    handled = false;
    const card = event.target.closest("#hand button:enabled");
    if (!card || event.button) return;
    drag = { card, name: card.dataset.card, pointer: event.pointerId, x: event.clientX, y: event.clientY, farthest: 0 };
  });

  addEventListener("pointermove", (event) => {
    if (event.pointerId !== drag?.pointer) return;
    if (event.pointerType === "mouse" && !event.buttons) return cancel(); // released out of our sight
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
    const { value, why } = (card && (tapped ? { value: drag.card.value } : dropped(card, event))) ?? {};
    if (why) explain(why);
    if (value && press(value) && !tapped) finish();
    else cancel();
  });

  for (const kind of ["pointercancel", "contextmenu", "blur"]) addEventListener(kind, () => drag && cancel());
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
    return [...targets(card), ...besideTheLead().filter((place) => `${place.dataset.drop}s` in card.dataset)];
  }

  // Returns the press that a drop at this point stands for, or why there is none. Off the table, returns nothing.
  function dropped(card, point) {
    if (!isOverTable(point)) return null;
    if (card.dataset.why) return { why: card.dataset.why };
    const { card: name } = card.dataset;
    const [raised, beside] = [card.matches(".raised"), besideTheLead()];
    // A raised card may land wide of a place, unless another is next to it.
    const place = beside.find((one) => holds(one, point, raised && beside.length === 1 ? one.offsetWidth / 2 : 0));
    const under = [...stage.querySelectorAll("#table [data-card]")].find((other) => holds(other.firstElementChild, point));
    const spot = under?.dataset.card ?? place?.dataset.drop;
    const why = spot && card.getAttribute(`data-why-${spot.toLowerCase()}`);
    if (why) return { why };
    if (place && !under) return { value: raised ? buttonOfPlace(spot)?.value : `${spot} ${name}` };
    if (targets(card).includes(under)) return { value: raised ? `target ${spot}` : `card ${name} ${spot}` };
    // Anywhere else a drop is a tap. A raised card has had its tap, and needs a place.
    return raised ? null : { value: card.value };
  }

  // The cloth above the hand, short of the bar, of a message over it, and of the side column of a turned phone.
  function isOverTable({ clientX: x, clientY: y }) {
    const [hand, seats, fault] = [".hand-zone", "#opponent", "#fault"].map((zone) => find(zone).getBoundingClientRect());
    return hand.left <= x && x <= hand.right && Math.max(seats.top, fault.bottom) <= y && y < hand.top;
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
