// Checks a deal without asking the server: the cards on the page against the secret, and the secret
// against what this browser remembers.
import { nameOfDeal, seenSeals } from "../board/js/seals.js";
import { sha256 } from "./sha256.js";

const FULL_DECK = [..."23456789TJQKA"].flatMap((rank) => [..."shdc"].map((suit) => rank + suit));

const { secret, cut, redeals, seats, dealer, trumps } = JSON.parse(document.getElementById("verify").dataset.claims);
const pictures = [...document.querySelectorAll("#deck [data-card]")];
const played = pictures.map((card) => card.dataset.card);
const typed = document.getElementById("kept-seal");
const seal = sha256(secret);
const entries = seenSeals();
const seen = entries.find((entry) => entry.seal === seal);

function shuffle(count) {
  const prefix = count ? `${secret}:${cut}:${count}:` : `${secret}:${cut}:`;
  const sorted = (cards, start) => cards.map((card) => sha256(start + card) + card).sort().map((keyed) => keyed.slice(-2));
  const deck = sorted(FULL_DECK.slice(-played.length), prefix);
  const allowed = deck.filter((card) => trumps.includes(card[1]));
  if (allowed.length === deck.length) return deck;
  const [turnedUp] = sorted(allowed, `${prefix}trump:`);
  return [...deck.filter((card) => card !== turnedUp), turnedUp];
}

const decks = Array.from({ length: redeals.length + 1 }, (_, count) => shuffle(count));
const dealtFirst = dealer === null ? 0 : dealer + 1;
const handOf = (deck, seat) => deck.slice(6 * ((seat - dealtFirst + seats) % seats)).slice(0, 6);
const dealOf = (deck) => nameOfDeal(handOf(deck, seen?.room?.seat ?? 0), deck[deck.length - 1]);

function checkDeck() {
  const misplaced = pictures.filter((_, place) => played[place] !== decks[redeals.length][place]);
  for (const card of misplaced) card.classList.add("misplaced");
  return misplaced.length ? "other" : "same";
}

function checkRedeals() {
  const hands = redeals.map((seat, count) => handOf(decks[count], seat).sort((one, other) => one[1].localeCompare(other[1])));
  document.querySelectorAll(".redeal").forEach((row, count) => {
    row.querySelector(".cards").replaceChildren(...hands[count].map((card) => pictures[played.indexOf(card)].cloneNode(true)));
    row.hidden = false;
  });
  const due = (hand) => hand.some((card) => hand.filter((other) => other[1] === card[1]).length >= 5);
  return !hands.length ? "none" : hands.every(due) ? "due" : "undue";
}

function checkTyped() {
  const text = typed.value.replace(/\s/g, "").toLowerCase();
  if (!text) return null;
  if (/[^0-9a-f]/.test(text) || text.length > seal.length) return "malformed";
  if (text.length < seal.length) return "short";
  return text === seal ? "same" : "other";
}

function checkSeal(kept) {
  if (kept === "other") return "mistyped";
  const others = entries.filter((entry) => entry !== seen);
  // Two games may begin alike by chance, so a seal that was seen before the cut outweighs such a twin.
  if (!seen?.cuts.length && others.some(({ deals }) => deals.includes(dealOf(played)))) return "other";
  if (!seen && kept === "same") return "typed";
  // Our cut under a seal that we never saw. A word sent for several seals is a habit, and may come from elsewhere.
  const parts = [cut, ...cut.split("/")].filter(Boolean);
  const sentOnce = (word) => others.filter(({ cuts }) => cuts.includes(word)).length === 1;
  if (!seen) return parts.some(sentOnce) ? "other" : "unseen";
  if (!seen.deals.every((deal) => decks.map(dealOf).includes(deal))) return "cards";
  if (seen.cuts.length) return "early";
  // This cut was sent for a seal under which no cards ever came.
  return cut && others.some(({ cuts, deals }) => cuts.includes(cut) && !deals.length) ? "other" : "late";
}

// A room's cut has one part from each person, and no more.
function holds(own) {
  const parts = cut.split("/");
  return seen.room ? parts.length === seen.room.people && parts.includes(own) : cut === own;
}

function checkCut() {
  if (seen?.cuts.length && !seen.cuts.some(holds)) return "other";
  return !cut ? "empty" : !seen?.cuts.length ? null : seen.room?.people > 1 ? "among" : "same";
}

function say(id, found) {
  for (const line of document.querySelectorAll(`#${id} [data-case]`)) line.hidden = line.dataset.case !== found;
  return found;
}

function conclude() {
  const kept = say("check-typed", checkTyped());
  const sealed = say("check-seal", checkSeal(kept));
  const failed = document.querySelector(".checks .failed:not([hidden])");
  // Only the first cut proves anything: by turning one down, a site could ask for another deck.
  const unchosen = sealed === "early" && seen.cuts[0] && holds(seen.cuts[0]);
  const sound = sealed === "unseen" ? "unseen" : unchosen ? "honest" : "unchanged";
  say("conclusion", failed ? "forged" : sound);
}

document.getElementById("seal").textContent = seal;
say("check-redeals", checkRedeals());
say("check-deck", checkDeck());
say("check-cut", checkCut());
conclude();
typed.addEventListener("input", conclude);
