// The deal of the day: redraws its results once the accuracy is known, and says when its day turns for the reader.
import "../visitors/sharing.js";

const MOSCOW = -180; // as getTimezoneOffset gives it

const turn = document.querySelector("#next-deal time");
const at = new Date(turn.dateTime);
const time = at.toLocaleTimeString(document.documentElement.lang, { hour: "2-digit", minute: "2-digit" });
if (at.getTimezoneOffset() !== MOSCOW) turn.append(` ${turn.dataset.local.replace("{}", time)}`);

document.addEventListener("accuracy:known", ({ detail: { results } }) => {
  if (results) document.getElementById("results").outerHTML = results;
});
