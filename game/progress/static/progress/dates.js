// The server dates games by Moscow time. Here they get the reader's own.
const formats = {
  day: new Intl.DateTimeFormat(document.documentElement.lang, { day: "numeric", month: "long" }),
  short: new Intl.DateTimeFormat(document.documentElement.lang),
};

for (const time of document.querySelectorAll("time[data-format]")) {
  time.textContent = formats[time.dataset.format].format(new Date(time.dateTime));
}
