// The server dates games by Moscow time. Here they get the reader's own.
const FORMATS = { day: { day: "numeric", month: "long" }, short: {} };

for (const time of document.querySelectorAll("time[data-format]")) {
  time.textContent = new Date(time.dateTime).toLocaleDateString(document.documentElement.lang, FORMATS[time.dataset.format]);
}
