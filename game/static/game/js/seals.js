// The browser's half of an honest deal: it picks a cut, and remembers each seal as it first saw it.
const KEY = "durak.seals";
const KEPT = 200;

// Each entry is { seal, early, cut }. An early seal was seen before its deck was cut.
export function seenSeals() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? [];
  } catch {
    return [];
  }
}

function remember(entry) {
  const others = seenSeals().filter(({ seal }) => seal !== entry.seal);
  try {
    localStorage.setItem(KEY, JSON.stringify([...others, entry].slice(-KEPT)));
  } catch {
    // With storage blocked, a check can still compare the seal by eye.
  }
}

export function noteSeals(board) {
  const seal = board.querySelector("[data-seal]")?.dataset.seal;
  const unseen = !seenSeals().some((entry) => entry.seal === seal);
  if (seal && unseen && board.dataset.state !== "over") remember({ seal, early: false, cut: null });

  const cut = board.querySelector('input[name="cut"]');
  if (!cut) return;
  cut.value = crypto.getRandomValues(new Uint32Array(2)).reduce((text, part) => text + part.toString(36), "");
  const next = board.querySelector("[data-next-seal]").dataset.nextSeal;
  cut.form.addEventListener("submit", () => remember({ seal: next, early: true, cut: cut.value }));
}
