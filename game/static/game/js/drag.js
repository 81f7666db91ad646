// Dragging a card from the hand to the table, or onto the card that it covers.
import { tiltOf } from "./motion.js";

const SLACK = 10; // px that a finger may wander and still be tapping

export function enableDragging(stage, press, isBusy) {
  let drag = null;
  let justDropped = false;

  stage.addEventListener("pointerdown", (event) => {
    justDropped = false;
    const card = event.target.closest('#hand [data-action="card"]:enabled');
    if (card && event.isPrimary && !event.button) drag = { card, x: event.clientX, y: event.clientY, hold: null };
  });

  addEventListener("pointermove", (event) => {
    if (!drag) return;
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.hold && Math.hypot(dx, dy) < SLACK) return;
    drag.hold?.cancel();
    const held = { transform: `translate(${dx}px, ${dy}px) ${tiltOf(drag.card.firstElementChild)}` };
    drag.hold = drag.card.firstElementChild.animate([held, held], { fill: "forwards" });
    drag.card.classList.add("aloft");
    for (const target of targets(drag.card)) target.classList.add("droppable");
  });

  addEventListener("pointerup", (event) => finish(event));
  addEventListener("pointercancel", () => finish(null));

  // The browser follows a drag with a click of its own.
  addEventListener("click", (event) => {
    if (!justDropped || !event.isTrusted || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);

  function targets(card) {
    const names = card.dataset.covers?.split(" ") ?? [];
    return names.map((name) => stage.querySelector(`#table [data-card="${name}"]`)).filter(Boolean);
  }

  function finish(event) {
    const { card, hold, x, y } = drag ?? {};
    drag = null;
    if (!hold) return;
    for (const target of targets(card)) target.classList.remove("droppable");
    // A thumb that slid a little on the same card was still a tap.
    const slid = event && Math.hypot(event.clientX - x, event.clientY - y) < 2 * SLACK;
    const onTable = event && event.clientY < stage.querySelector(".hand-zone").getBoundingClientRect().top;
    justDropped = Boolean(event);
    if (!card.isConnected || isBusy() || !(onTable || slid)) {
      hold.cancel();
      card.classList.remove("aloft");
      if (slid && card.isConnected) press(card);
      return;
    }
    const target = targets(card).find((candidate) => holds(candidate.parentElement, event));
    press(card, target ? `${card.value} ${target.dataset.card}` : card.value);
  }
}

function holds(element, { clientX, clientY }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
}
