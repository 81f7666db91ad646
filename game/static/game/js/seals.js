// The browser's half of an honest deal: it picks a cut, and remembers what it saw under each seal.
const KEY = "durak.seals.1";
const KEPT = 200;

// Each entry is { seal, cuts, deals }: the cuts sent after seeing the seal, and the deals seen under it.
export function seenSeals() {
  try {
    return JSON.parse(localStorage.getItem(KEY)).filter(({ cuts, deals }) => cuts && deals);
  } catch {
    return [];
  }
}

// What the visitor sees of a deal, as one word to compare.
export const nameOfDeal = (hand, trump) => [...[...hand].sort(), trump].join("");

function remember(seal, list, value) {
  const entries = seenSeals();
  let entry = entries.find((other) => other.seal === seal);
  if (entry && (value === null || entry[list].includes(value))) return;
  if (!entry) entries.push((entry = { seal, cuts: [], deals: [] }));
  if (value !== null) entry[list].push(value);
  try {
    localStorage.setItem(KEY, JSON.stringify(entries.slice(-KEPT)));
  } catch {
    // With storage blocked, the check of a deal asks for the seal instead.
  }
}

// Until the visitor's first move the board has `data-dealt`, with the trump card for a table that has no stock.
function dealOn(board) {
  const dealt = board.querySelector("[data-dealt]")?.dataset.dealt;
  const trump = board.querySelector("#stock [data-card]")?.dataset.card ?? dealt;
  const hand = [...board.querySelectorAll("#hand [data-card]")].map((card) => card.dataset.card);
  return dealt && hand.length === 6 ? nameOfDeal(hand, trump) : null;
}

export function noteSeals(board) {
  // A seal first met when its secret is out would prove nothing.
  const seal = board.querySelector("[data-seal]")?.dataset.seal;
  if (seal && board.dataset.state !== "over") remember(seal, "deals", dealOn(board));

  const cut = board.querySelector('input[name="cut"]');
  if (!cut) return;
  cut.value = crypto.getRandomValues(new Uint32Array(2)).reduce((text, part) => text + part.toString(36), "");
  const next = board.querySelector("[data-next-seal]").dataset.nextSeal;
  cut.form.addEventListener("submit", () => remember(next, "cuts", cut.value));
  cut.addEventListener("focus", () => cut.select());
  cut.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    board.querySelector('[data-action="again"]').click();
  });
}
