// What a screen reader hears. The words are the server's; this only passes them to a live region.
const text = (root, selector) => root.querySelector(selector)?.textContent.trim() ?? "";
const label = (element) => element.getAttribute("aria-label") ?? element.textContent;
const labels = (root, selector) => [...root.querySelectorAll(selector)].map(label);

// Chips are read by their names, not by their indices.
function spoken(element) {
  if (!element) return "";
  const copy = element.cloneNode(true);
  for (const chip of copy.querySelectorAll(".chip")) chip.replaceWith(` ${label(chip)} `);
  for (const ornament of copy.querySelectorAll('[aria-hidden="true"]')) ornament.remove();
  for (const item of copy.querySelectorAll("li")) item.append(". ");
  return copy.textContent.replace(/\s+/g, " ").trim();
}

export function say(stage, sentences) {
  if (!sentences.some(Boolean)) return;
  const announcer = stage.querySelector("#announcer");
  const line = document.createElement("p");
  line.textContent = sentences.filter(Boolean).join(" ");
  announcer.append(line);
  if (announcer.children.length > 5) announcer.firstElementChild.remove();
}

export function announce(stage, previous, board, news) {
  const changed = (selector) => (text(board, selector) === text(previous, selector) ? "" : spoken(board.querySelector(selector)));
  const fresh = [...board.querySelectorAll("#hand [data-card]")]
    .filter((card) => !previous.querySelector(`:is(#hand *, .laid, .sent)[data-card="${card.dataset.card}"]`))
    .map(label);
  const stock = labels(board, "#stock")[0];
  const latest = changed("#latest");
  const remarks = changed("#remarks");
  say(stage, [
    text(board, "#notice:not([data-announced])"),
    changed("#redeal-proof") && `${text(board, "#redeal-proof")} ${labels(board, "#redeal-proof .card").join("; ")}.`,
    latest,
    fresh.length && `${stage.dataset.drawn} ${fresh.join("; ")}.`,
    stock && stock !== labels(previous, "#stock")[0] && `${stock}.`,
    // A bout's summary has just been heard in full; a reason or a hint has not.
    board.querySelector("#remarks a, .advice, .news") && remarks,
    text(board, "#why"),
    changed(".usual"),
    changed("#heard"),
    news ? changed("#status") : text(board, "#status"),
    changed(".finale ol"),
  ]);
}

export function readPosition(stage) {
  const zones = ["#table", "#hand", "#opponent", "#stock", "#discard"].map((zone) => {
    return `${labels(stage, `${zone}, ${zone} :is([data-card], .unseen)`).join("; ")}.`;
  });
  say(stage, [...zones, text(stage, "#status")]);
}
