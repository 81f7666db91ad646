// Cards fly from where they were to where they are. Only their pictures move: the buttons are in
// place from the first frame, so a tap in mid-flight still lands.
const FLIGHT = { calm: 420, normal: 320, fast: 200 }; // ms
const EASING = "cubic-bezier(.2, .7, .3, 1)";

const all = (root, selector) => [...root.querySelectorAll(selector)];

function spot(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, width: element.clientWidth };
}

export function snapshot(board) {
  const cards = new Map();
  for (const card of all(board, "[data-card]:not(#redeal-proof *)")) {
    const zone = card.closest("#hand, #table, #opponent, #stock").id;
    cards.set(card.dataset.card, { card, zone, ...spot(card.firstElementChild) });
  }
  const stock = board.querySelector("#stock .card:last-child svg, .waiting-pack svg");
  return {
    cards,
    stock: stock && spot(stock),
    stockCount: Number(board.querySelector("#stock")?.dataset.count),
    deal: dealOf(board),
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
  if (!board.isConnected || !board.querySelector("#hand")) return flights;
  const starts = []; // begun only when all is measured, or each would force a new layout
  const time = FLIGHT[board.dataset.pace];
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const now = dealOf(board);
  const dealt = now.seal !== before.deal.seal || (before.deal.asking && now.hand !== before.deal.hand);
  const old = dealt ? new Map() : before.cards;
  const after = snapshot(board);
  const opponent = spot(board.querySelector("#opponent .card:last-child svg, #opponent:not(:has(.card)) .backs"));
  opponent.width = Math.min(opponent.width, 60);

  function fly(kind, card, away, delay = 0, leaving = null) {
    const picture = card.firstElementChild;
    const here = leaving || spot(picture);
    if (Math.hypot(away.x - here.x, away.y - here.y) < 2 && !leaving) return;
    flights.kinds.add(kind);
    flights.duration = Math.max(flights.duration, delay + time);
    if (still) return;
    const far = { translate: `${away.x - here.x}px ${away.y - here.y}px`, scale: away.width / here.width, pointerEvents: "none" };
    const near = { translate: "0 0", scale: 1, pointerEvents: "none" };
    // A drawn card stays out of sight until it leaves the stock.
    const start = delay ? [{ ...far, opacity: 0 }, { ...far, opacity: 1, offset: 0.02 }] : [far];
    const frames = leaving ? [near, { opacity: 1, offset: 0.9 }, { ...far, opacity: 0 }] : [...start, { ...near, opacity: 1 }];
    starts.push(() => {
      if (leaving) felt.append(card);
      if (kind === "play") card.classList.add("aloft");
      const flight = picture.animate(frames, { duration: time, delay, easing: EASING, fill: "backwards" });
      flight.onfinish = () => (leaving ? card.remove() : card.classList.remove("aloft"));
    });
  }

  const swept = [...old].filter(([name, was]) => was.zone === "table" && after.cards.get(name)?.zone !== "table");
  const discard = spot(board.querySelector("#discard .card:last-child svg, #discard .pile:empty"));
  for (const [name, was] of old) {
    if (was.zone !== "table" || after.cards.has(name)) continue;
    fly("sweep", ghost(was, felt), felt.dataset.swept === "discard" ? discard : opponent, 0, was);
  }

  const stock = (dealt && !before.deal.seal ? before.stock : after.stock) ?? before.stock;
  let drawn = 0;
  const draw = (card, from = stock) => from && fly("draw", card, from, 1 + (swept.length ? time : 0) + (drawn++ * time) / (dealt ? 9 : 5));
  for (const [name, { card, zone }] of after.cards) {
    const was = old.get(name);
    if (was?.zone === "stock" && zone !== "stock") draw(card, was);
    else if (was) fly(was.zone === zone ? "shift" : zone === "table" ? "play" : "sweep", card, was);
    else if (zone === "table") fly("play", card, opponent);
    else if (zone === "hand") draw(card);
  }
  const backs = all(board, "#opponent .back");
  const theirs = dealt ? backs.length : before.stockCount - after.stockCount - drawn;
  if (theirs > 0) backs.slice(-theirs).forEach((card) => draw(card));
  for (const start of starts) start();
  return flights;
}

// A stand-in for a card that has left the page.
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
