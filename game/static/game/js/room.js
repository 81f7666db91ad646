// Runs a room on top of the board: news from the others, the countdown, the tab's title and the link's buttons.
import { running, showNews } from "./board.js";
import { enableLive, refresh } from "./live.js";
import { chime } from "./sound.js";

const stage = document.getElementById("stage");
const board = () => document.getElementById("board");
const title = document.title;
const GRACE = 800; // ms for which a card can still be tapped, after another's has ended the round

let ticking = null;
let hadTurn = false;

function countDown() {
  clearTimeout(ticking);
  const countdown = document.getElementById("countdown");
  if (!countdown) return;
  const end = performance.now() + Number(countdown.dataset.ms);
  (function tick() {
    const left = Math.max(0, end - performance.now());
    countdown.querySelector("b").textContent = Math.ceil(left / 1000);
    countdown.classList.toggle("short", left <= 5000 && board().dataset.state === "visitor");
    // A silence that counts as a pass is told to nobody, so this board has to ask.
    ticking = left ? setTimeout(tick, left % 1000 || 1000) : setTimeout(refresh, 300);
  })();
}

function callToTheTable() {
  const turn = ["visitor", "redeal"].includes(board().dataset.state);
  document.title = turn && document.hidden ? `● ${document.getElementById("connection").dataset.yourTurn} ${title}` : title;
  if (turn && !hadTurn && document.hidden) chime(board());
  hadTurn = turn;
}

// A finger that was already on its way still finds its card.
function allowLateTaps(previous) {
  if (!("late" in board().dataset)) return;
  for (const { value } of previous.querySelectorAll('#hand [data-action="card"]:enabled')) {
    const card = board().querySelector(`#hand [value="${value}"]:disabled`);
    if (!card) continue;
    card.disabled = false;
    setTimeout(() => (card.disabled = true), GRACE);
  }
}

async function copy(button, link) {
  // Phones on a home network have no https, and so no `navigator.clipboard`.
  getSelection().selectAllChildren(link);
  const copied = await (navigator.clipboard?.writeText(link.href).then(() => true, () => false) ?? false);
  if (copied || document.execCommand("copy")) button.textContent = button.dataset.copy;
}

function share({ target }) {
  const button = target.closest("[data-copy], [data-share]");
  const link = button?.closest(".invitation").querySelector("a");
  if (!link) return;
  if ("copy" in button.dataset) copy(button, link);
  else navigator.share({ text: button.dataset.share, url: link.href }).catch(() => {});
}

function closePhrases({ target, key }) {
  const open = stage.querySelector(".phrases[open]");
  if (open && (key ? key === "Escape" : !target.closest(".phrases summary"))) open.open = false;
}

if (running) {
  stage.addEventListener("board:shown", ({ detail: { previous } }) => {
    if (previous.querySelector(".phrases[open]")) board().querySelector(".phrases")?.toggleAttribute("open", true);
    allowLateTaps(previous);
    countDown();
    callToTheTable();
  });
  document.addEventListener("visibilitychange", callToTheTable);
  document.addEventListener("click", share);
  for (const kind of ["click", "keydown"]) document.addEventListener(kind, closePhrases);
  document.body.classList.add("can-copy");
  document.body.classList.toggle("can-share", Boolean(navigator.share));
  countDown();
  callToTheTable();
  enableLive(stage, showNews);
}
