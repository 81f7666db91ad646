// Runs a room on top of the board: news from the others, the countdown and the tab's title.
import { running, showNews } from "../board/js/board.js";
import { enableLive, refresh, reportIfUrgent } from "./live.js";
import "../visitors/sharing.js";
import { chime } from "../board/js/sound.js";

const stage = document.getElementById("stage");
const board = () => document.getElementById("board");
const isBetweenGames = ({ dataset }) => ["lobby", "over"].includes(dataset.state);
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
    reportIfUrgent();
    // A silence that counts as a pass is told to nobody, so this board has to ask.
    ticking = left ? setTimeout(tick, left % 1000 || 1000) : setTimeout(refresh, 300);
  })();
}

function announceTurn() {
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

function focusQuestion() {
  stage.querySelector('#question [value="cancel"]')?.focus();
}

function closePhrases({ target, key }) {
  const open = stage.querySelector(".phrases[open]");
  if (open && (key ? key === "Escape" : !target.closest(".phrases summary"))) open.open = false;
}

if (running) {
  stage.addEventListener("board:shown", ({ detail: { previous } }) => {
    if (previous.querySelector(".phrases[open]")) board().querySelector(".phrases")?.toggleAttribute("open", true);
    // The button that started this game may have been under the cloth.
    if (isBetweenGames(previous) && !isBetweenGames(board())) scrollTo(0, 0);
    allowLateTaps(previous);
    // After the board has put the focus back on the button that was pressed, which would now confirm.
    if (!previous.querySelector("#question")) setTimeout(focusQuestion);
    countDown();
    announceTurn();
  });
  document.addEventListener("visibilitychange", announceTurn);
  for (const kind of ["click", "keydown"]) document.addEventListener(kind, closePhrases);
  countDown();
  announceTurn();
  focusQuestion();
  enableLive(stage, showNews);
}
