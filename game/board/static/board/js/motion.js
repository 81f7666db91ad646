// Cards fly from where they were to where they are. Only their pictures move: the buttons are in
// place from the first frame, so a tap in mid-flight still lands.
const FLIGHT = { calm: 420, normal: 320, fast: 200 }; // ms
const HELD_OUT = 3; // flights' lengths
const EASING = "cubic-bezier(.2, .7, .3, 1)";

const all = (root, selector) => [...root.querySelectorAll(selector)];

// Returns the picture's rotation from the stylesheet, which an animation must keep.
export const tiltOf = (picture) => getComputedStyle(picture).transform.replace("none", "");

function spot(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, width: parseFloat(getComputedStyle(element).width) };
}

// Returns the spot at which cards arrive at a seat or a pile, and leave it.
function topOf(place) {
  const top = spot(all(place, ".card svg, .portrait").pop() ?? place);
  return { ...top, width: Math.min(top.width, 60) };
}

export function snapshot(board) {
  const cards = new Map();
  for (const card of all(board, "[data-card]:not(#redeal-proof *)")) {
    const zone = card.closest("#hand, #table, #opponent, #stock").id;
    cards.set(card.dataset.card, { card, zone, ...spot(card.firstElementChild) });
  }
  const stock = board.querySelector("#stock .card:last-child svg, .trump-suit, .waiting-pack svg");
  return {
    cards,
    stock: stock && spot(stock),
    stockCount: Number(board.querySelector("#stock")?.dataset.count),
    counts: new Map(all(board, ".seat").map(({ dataset }) => [dataset.seat, Number(dataset.count)])),
    deal: dealOf(board),
    shown: board.querySelector(".felt")?.dataset.shown,
  };
}

// Tells one deal from the next. A redeal keeps the seal, but not the hand.
function dealOf(board) {
  const seal = board.querySelector("[data-seal]")?.dataset.seal;
  const hand = all(board, "#hand [data-card]").map((card) => card.dataset.card);
  return { seal, hand: hand.join(), asking: board.dataset.state === "redeal" };
}

// Returns how long the motion lasts, and what kinds of it there were.
export function animate(before, board) {
  const felt = board.querySelector(".felt");
  const flights = { duration: 0, kinds: new Set() };
  if (!board.isConnected || !board.querySelector("#table")) return flights;
  const starts = []; // begun only when all is measured, or each would force a new layout
  const time = FLIGHT[board.dataset.pace];
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const now = dealOf(board);
  const dealt = now.seal !== before.deal.seal || (before.deal.asking && now.hand !== before.deal.hand);
  const old = dealt ? new Map() : before.cards;
  const after = snapshot(board);
  const seat = (number) => board.querySelector(`.seat[data-seat="${number}"]`);
  // At the end, a seat with no cards has left the cloth.
  const [mover, taker] = [felt.dataset.mover, felt.dataset.taker].map(seat).map((one) => (one?.offsetWidth ? one : null));
  // After a take, several seats may throw in together.
  const thrower = (card) => {
    const from = card.matches(".card ~ .card") ? null : seat(card.parentElement.dataset.from);
    return from?.offsetWidth ? from : null;
  };

  function fly(kind, card, away, delay = 0, leaving = null) {
    const picture = card.firstElementChild;
    const here = leaving || spot(picture);
    if (Math.hypot(away.x - here.x, away.y - here.y) < 2 && !leaving) return;
    flights.kinds.add(kind);
    flights.duration = Math.max(flights.duration, delay + time);
    if (still) return;
    const tilt = leaving ? "" : tiltOf(picture);
    const pose = ({ x, y, width }) => ({
      transform: `translate(${x - here.x}px, ${y - here.y}px) scale(${width / here.width}) ${tilt}`,
      pointerEvents: "none",
    });
    const [far, near] = [pose(away), pose(here)];
    // A drawn card stays out of sight until it leaves the stock.
    const start = delay ? [{ ...far, opacity: 0 }, { ...far, opacity: 1, offset: 0.02 }] : [far];
    const frames = leaving ? [near, { opacity: 1, offset: 0.9 }, { ...far, opacity: 0 }] : [...start, { ...near, opacity: 1 }];
    starts.push(() => {
      if (leaving) felt.append(card);
      if (kind === "play" || old.get(card.dataset.card)?.card.matches(".sent.aloft")) card.classList.add("aloft");
      const flight = picture.animate(frames, { duration: time, delay, easing: EASING, fill: "backwards" });
      flight.onfinish = () => (leaving ? card.remove() : card.classList.remove("aloft"));
    });
  }

  // A shown trump is held out beside the lead, and goes back to its hand. Without motion it just stands there a while.
  function holdOut(home, from) {
    const [lead, edge] = [all(board, "#table .pair").pop(), felt.getBoundingClientRect().right];
    const { x, y, width } = spot(lead.querySelector("svg"));
    const here = { x: Math.min(x + width * 1.3, edge - width * 0.7), y, width };
    const copy = ghost({ card: home.card, ...here }, felt);
    copy.dataset.heldOut = felt.dataset.shownLabel;
    const pose = (at, offset) => ({ offset, transform: `translate(${at.x - here.x}px, ${at.y - here.y}px) scale(${at.width / width})` });
    const frames = still ? null : [pose(from, 0), pose(here, 0.2), pose(here, 0.75), pose(home, 1)];
    flights.kinds.add("play");
    flights.duration = HELD_OUT * time;
    starts.push(() => {
      felt.append(copy);
      copy.classList.add("aloft");
      home.card.firstElementChild.animate({ opacity: [0, 0] }, HELD_OUT * time);
      copy.animate(frames, HELD_OUT * time).onfinish = () => copy.remove();
    });
  }

  const shown = after.shown !== before.shown && after.cards.has(after.shown) ? after.shown : null;
  if (shown) holdOut(after.cards.get(shown), old.get(shown) ?? after.cards.get(shown));

  const swept = [...old].filter(([name, was]) => was.zone === "table" && after.cards.get(name)?.zone !== "table");
  for (const [name, was] of swept) {
    if (!after.cards.has(name)) fly("sweep", ghost(was, felt), topOf(taker ?? board.querySelector("#discard")), 0, was);
  }

  const stock = (dealt && !before.deal.seal ? before.stock : after.stock) ?? before.stock;
  let drawn = 0;
  const draw = (card, from = stock) => from && fly("draw", card, from, 1 + (swept.length ? time : 0) + (drawn++ * time) / (dealt ? 9 : 5));
  for (const [name, { card, zone }] of after.cards) {
    const was = old.get(name);
    if (name === shown) continue;
    if (was?.zone === "stock" && zone !== "stock") draw(card, was);
    else if (was) fly(was.zone === zone ? "shift" : zone === "table" ? "play" : "sweep", card, was);
    else if (zone === "table") fly("play", card, topOf(thrower(card) ?? mover ?? board.querySelector("#opponent")));
    else if (zone === "hand") draw(card);
  }
  for (const [number, count] of dealt || after.stockCount < before.stockCount ? after.counts : []) {
    // What a seat gained and did not pick up, it drew.
    const gained = dealt ? count : count - before.counts.get(number) - (seat(number) === taker ? swept.length : 0);
    if (gained > 0) for (const back of all(seat(number), ".back").slice(-gained)) draw(back);
  }
  for (const start of starts) start();
  return flights;
}

// Copies a card that has left the page, so that it can fly away.
function ghost({ card, x, y, width }, felt) {
  const element = document.createElement("span");
  const origin = felt.getBoundingClientRect();
  element.className = `card ghost ${[...card.classList].find((name) => name.startsWith("suit-"))}`;
  element.append(card.firstElementChild.cloneNode(true));
  element.style.setProperty("--card-width", `${width}px`);
  element.style.left = `${x - width / 2 - origin.left}px`;
  element.style.top = `${y - width * 0.7 - origin.top}px`;
  return element;
}

// A first visit loads only the pictures in sight. Once someone is playing, the rest are fetched ahead.
let fetched = false;

export function fetchPictures() {
  if (fetched || !document.getElementById("table")) return;
  fetched = true;
  for (const sheet of document.styleSheets) {
    if (!sheet.href?.startsWith(location.origin)) continue;
    for (const rule of sheet.cssRules) {
      const address = rule.selectorText?.startsWith(".picture-") && rule.style.backgroundImage.split('"')[1];
      if (address) fetch(new URL(address, sheet.href), { priority: "low" }).then((file) => file.blob()).catch(() => {});
    }
  }
}
