// The browser's half of an honest deal: it picks a cut, and remembers what it saw under each seal.
const KEY = "durak.seals.1";
const KEPT = 200;
const CUTTING = ':is([data-action="again"], [data-action="stronger"], [data-action="join"], [data-action="start"], [data-action="accept"]):enabled';

let offered = {}; // the cut in the field, and the seal that it is for

// Each entry is { seal, cuts, deals }: the cuts sent after seeing the seal, and the deals seen under it.
// A room's also has `room`: this browser's seat, and how many people cut.
export function seenSeals() {
  try {
    return JSON.parse(localStorage.getItem(KEY)).filter(({ cuts, deals }) => cuts && deals);
  } catch {
    return [];
  }
}

// Joins the visible cards of a deal into one string, for comparing.
export const nameOfDeal = (hand, trump) => [...[...hand].sort(), trump].join("");

function change(seal, edit) {
  const entries = seenSeals();
  const before = JSON.stringify(entries);
  let entry = entries.find((other) => other.seal === seal);
  if (!entry) entries.push((entry = { seal, cuts: [], deals: [] }));
  edit(entry);
  try {
    if (JSON.stringify(entries) !== before) localStorage.setItem(KEY, JSON.stringify(entries.slice(-KEPT)));
  } catch {
    // With storage blocked, the check of a deal asks for the seal instead.
  }
}

const add = (list, value) => value === null || list.includes(value) || list.push(value);

// Until the visitor's first move the board has `data-dealt`, with the trump card for a table that has no stock.
function dealOn(board) {
  const dealt = board.querySelector("[data-dealt]")?.dataset.dealt;
  const trump = board.querySelector("#stock [data-card]")?.dataset.card ?? dealt;
  const hand = [...board.querySelectorAll("#hand [data-card]")].map((card) => card.dataset.card);
  return dealt && hand.length === 6 ? nameOfDeal(hand, trump) : null;
}

export function noteSeals(board) {
  // A seal first met when its secret is out would prove nothing.
  const { seal, cuts, uncut } = board.querySelector("[data-seal]")?.dataset ?? {};
  const over = board.dataset.state === "over";
  if (seal && (!over || (cuts && seenSeals().some((entry) => entry.seal === seal)))) {
    change(seal, (entry) => {
      add(entry.deals, dealOn(board));
      if (!cuts) return;
      entry.room = { seat: Number(board.dataset.you ?? entry.room?.seat ?? 0), people: Number(cuts) };
      // The cut came too late, or from a watcher. The check will then claim no more than it can.
      if (uncut !== undefined) entry.cuts = [];
    });
  }
  const cut = board.querySelector('input[name="cut"]');
  if (cut) offerCut(board, cut, board.querySelector("[data-next-seal]").dataset.nextSeal);
}

// One seal gets one cut, however often a room's board is redrawn.
function offerCut(board, field, seal) {
  if (offered.seal !== seal) {
    const base = "hex" in field.dataset ? 16 : 36; // among strangers, any other cut is replaced with its hash
    const random = crypto.getRandomValues(new Uint32Array(3)).reduce((text, part) => text + part.toString(base), "");
    const sent = "shown" in board.dataset && seenSeals().find((entry) => entry.seal === seal)?.cuts[0];
    offered = { seal, cut: sent || random.slice(-field.maxLength) };
  }
  if (field.value !== offered.cut) field.value = offered.cut;
  const senders = () => [...board.querySelectorAll(CUTTING)];
  for (const button of senders()) button.onclick = () => change(seal, (entry) => add(entry.cuts, field.value));
  field.oninput = () => (offered.cut = field.value);
  field.onfocus = () => field.select();
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    senders()[0]?.click();
  };
}
