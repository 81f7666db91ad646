// What a review asks of the server: positions, which are remembered, and the analysis.
const PATIENCE = 20000; // ms for one answer
const MOST_REFUSALS = 12; // in a row, before the reader is told

const review = document.getElementById("review");
const positions = new Map(); // by query; each is the promise of its markup

export const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

// A busy server is asked again, after as long as it says.
async function ask(address, refusals = 0) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), PATIENCE);
  let response, text;
  try {
    response = await fetch(address, { signal: controller.signal });
    text = await response.text();
  } catch {
    throw new Error(review.dataset.offline);
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return text;
  if (![429, 503].includes(response.status) || refusals === MOST_REFUSALS) throw new Error(review.dataset.error);
  await pause(Number(response.headers.get("Retry-After")) || 5);
  return ask(address, refusals + 1);
}

export function position(search) {
  if (!positions.has(search)) {
    positions.set(search, ask(review.dataset.position + search));
    positions.get(search).catch(() => positions.delete(search));
  }
  return positions.get(search);
}

// Any position may have got its verdict by then.
export async function moreAnalysis(search) {
  const html = await ask(review.dataset.analysis + search);
  positions.clear();
  return html;
}
