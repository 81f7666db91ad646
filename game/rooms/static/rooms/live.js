// Keeps a room's board up to date. The stream brings each new board; failing that, the page asks.
import { retryFault } from "../board/js/messages.js";
import { addHalfMove } from "../board/js/outcomes.js";
import { awaited } from "../board/js/presses.js";
import { ask, csrfToken } from "../board/js/requests.js";

// All in ms.
const POLL = { visible: 1000, behind: 4000, hidden: 15000, lost: 2000 };
const SILENT_STREAM = 16000; // it pings every 12 s
const NEW_STREAM = { least: 2000, most: 60000 };
const LONG_HIDDEN = 60000; // then the stream is closed
const BEAT = 350; // the least for which a board stays
const TAP = 700; // the longest that a finger on the board holds back the news

// Over HTTP/1.1 a browser has six connections to a site, so only the tab that was used last keeps a stream.
const FEW_CONNECTIONS = !/^h[23]/.test(performance.getEntriesByType("navigation")[0]?.nextHopProtocol);
const CLAIM = "durak.stream";

const board = () => document.getElementById("board");
const connection = document.getElementById("connection");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let show = null;
let stream = null;
let streamTicket = null;
let latest = 0; // the newest board that the stream has told of, until it is asked for
let pushed = null; // the last board that the stream has brought
let reported = null; // the half-made move that the server was last told of
let streaming = false;
let resting = false; // hidden for long
let yielded = false; // to another tab
let backOff = NEW_STREAM.least;
let asking = false;
let wanted = false; // a refresh was called for while it could not be made
let presses = 0;
let lost = false;
let quietFrom = 0; // when the board may next be replaced
const timers = {};

function later(name, action, ms) {
  clearTimeout(timers[name]);
  timers[name] = setTimeout(action, ms);
}

export function refresh() {
  // The answer to a press brings the board anyway.
  wanted = asking || Boolean(awaited());
  if (!wanted) update(unreported() ? report() : ask(`${location.pathname}?have=${board().dataset.etag}`));
}

// Most moves are finished long before their clock runs out, and then the server need not know of their halves.
const isUrgent = () => document.hidden || Boolean(document.querySelector("#countdown.short"));

export function reportIfUrgent() {
  if (!lost && isUrgent() && unreported()) carryOn();
}

// Returns a half-made move that the server does not know of, if this turn may end before the move is made.
// It is posted as `begin` when 5 s are left, news comes, the page polls or it is hidden, and counts as no press.
function unreported() {
  const { timed: known, etag } = board().dataset;
  const fields = {};
  addHalfMove(fields);
  if (known === undefined || !("laid" in fields)) return null;
  const begun = [fields.laid, fields.raised, fields.armed].join("/");
  return begun === known || `${etag} ${begun}` === reported ? null : `${etag} ${begun}`;
}

async function report() {
  reported = unreported();
  const form = board().querySelector("form");
  const fields = { do: "begin", position: form.elements.position.value, csrfmiddlewaretoken: csrfToken(form) };
  addHalfMove(fields);
  const answer = await ask(location.pathname, { method: "POST", body: new URLSearchParams(fields) });
  if (answer.status !== 200) reported = null;
  return answer;
}

// A tag has the room's version, the reader's number and their presses. A board may have been drawn before a press.
function isNewest(html) {
  const tags = [html.match(/data-etag="(.*?)"/)[1], board().dataset.etag];
  const [[version, reader, pressed], [, ownReader, ownPressed]] = tags.map((tag) => tag.split("-").map(Number));
  return version >= latest && reader === ownReader && pressed >= ownPressed;
}

async function update(answer) {
  asking = true;
  const before = presses;
  const { html, status } = await answer;
  while (status === 200 && !document.hidden && performance.now() < quietFrom) await pause(30);
  asking = false;
  if (status === 403 || status === 404) return location.reload();
  const fresh = status === 200 && html.includes('id="board"');
  const recovered = lost && (fresh || status === 204);
  lost = !fresh && status !== 204;
  connection.hidden = !lost || !document.getElementById("fault").hidden;
  // A board that was drawn before a press would undo it on the screen.
  if (fresh && before === presses) show(html);
  else if (recovered && before === presses) retryFault();
  if (recovered && !stream) listen();
  carryOn();
}

function carryOn() {
  // The answer that is on its way may bring the board that the stream has told of.
  if (asking || awaited()) return;
  const behind = latest > Number(board().dataset.shown);
  const html = behind && pushed && isNewest(pushed) && pushed;
  [latest, pushed] = [0, null];
  if (lost) later("poll", refresh, document.hidden ? POLL.hidden : POLL.lost);
  else if (wanted || (behind && !html) || ((behind || isUrgent()) && unreported())) refresh();
  else if (html) update({ html, status: 200 });
  else if (!streaming) later("poll", refresh, resting ? POLL.hidden : document.hidden ? POLL.behind : POLL.visible);
  else clearTimeout(timers.poll);
}

function hangUp() {
  stream?.close();
  stream = null;
  streaming = false;
  clearTimeout(timers.stream);
}

function fallBack() {
  hangUp();
  later("stream", listen, backOff * (1 + Math.random() / 2));
  backOff = Math.min(backOff * 2, NEW_STREAM.most);
  refresh();
}

function listen() {
  hangUp();
  if (resting || yielded) return;
  streamTicket = board().dataset.ticket;
  stream = new EventSource(`/room-events/${streamTicket}?boards=${document.documentElement.lang}`);
  const alive = () => later("stream", fallBack, SILENT_STREAM);
  alive();
  stream.addEventListener("ping", alive);
  stream.addEventListener("renew", listen);
  stream.addEventListener("error", fallBack);
  stream.addEventListener("board", ({ data }) => (pushed = JSON.parse(data))); // its version follows
  stream.addEventListener("message", ({ data }) => {
    alive();
    streaming = true;
    backOff = NEW_STREAM.least;
    latest = Number(data);
    wanted ||= latest < 0; // the room is gone
    carryOn();
  });
}

function claimStream() {
  yielded = false;
  try {
    if (FEW_CONNECTIONS) localStorage.setItem(CLAIM, "1"), localStorage.removeItem(CLAIM);
  } catch {} // with storage blocked, a tab that finds no free connection falls back to asking
  listen();
}

function yieldStream({ key }) {
  if (key !== CLAIM) return;
  yielded = true;
  hangUp();
  carryOn();
}

function rest() {
  resting = true;
  hangUp();
  carryOn();
}

function wake() {
  clearTimeout(timers.rest);
  reportIfUrgent();
  if (document.hidden) return later("rest", rest, LONG_HIDDEN);
  resting = false;
  // A phone that was locked may hold a stream that is dead, and does not know it.
  claimStream();
  refresh();
}

export function enableLive(stage, showNews) {
  show = showNews;
  stage.addEventListener("board:shown", () => {
    quietFrom = performance.now() + BEAT;
    if (stream && streamTicket !== board().dataset.ticket) listen();
    carryOn();
  });
  stage.addEventListener("click", () => {
    if (!unreported()) return;
    quietFrom = performance.now() + BEAT; // the card is on its way
    reportIfUrgent();
  });
  stage.addEventListener("htmx:configRequest", () => (presses += 1));
  stage.addEventListener("board:failed", ({ detail: { kind } }) => {
    lost ||= kind === "offline" || kind === "timeout";
    connection.hidden = true;
    wanted = true;
    carryOn();
  });
  stage.addEventListener("pointerdown", () => (quietFrom = performance.now() + TAP));
  stage.addEventListener("pointerup", () => (quietFrom = performance.now() + 100)); // until the click
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", () => (listen(), refresh()));
  addEventListener("offline", refresh);
  addEventListener("storage", yieldStream);
  addEventListener("focus", () => yielded && claimStream());
  if (document.hidden) later("rest", rest, LONG_HIDDEN);
  claimStream();
  carryOn();
}
