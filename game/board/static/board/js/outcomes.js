// Shows what a press leads to without asking: the server has put that into the board (see outcomes.py).
const BUTTONS = ":is([data-action=hint], [data-action=undo], [data-action=confirm], [data-action=target], [data-action=transfer], [data-action=show], [data-action=take], [data-action=pass])";

const find = (selector) => document.querySelector(`#board ${selector}`);
const all = (selector) => [...document.querySelectorAll(`#board ${selector}`)];
const markup = (element) => element.outerHTML;

let ahead = null; // the board's outcomes, if it has any
let current = null; // the name of the half-made move on show: laid/raised/armed
let laid = []; // its cards, in the order of laying

// Call when a board has come, before anything marks it. With `resume`, a move stays begun if it still can be made.
export function readOutcomes(resume = false) {
  const [name, order] = [current, laid];
  const text = find("#outcomes")?.content.textContent;
  ahead = text ? JSON.parse(text) : null;
  current = ahead?.start;
  laid = all("#table .laid").map((card) => card.dataset.card);
  if (!ahead) return;
  const [hand, table] = [all("#hand > *"), all("#table > *")];
  ahead.parts.unshift(...hand.map(markup), ...table.map(markup));
  Object.assign(ahead.choices[current], {
    hand: hand.map((_, index) => index),
    table: table.map((_, index) => hand.length + index),
    fullness: find("#table").className,
    buttons: ahead.parts.push(all(`.buttons > ${BUTTONS}`).map(markup).join("")) - 1,
    status: find("#status").textContent,
  });
  if (!resume || name === current || !ahead.choices[name]) return;
  laid = order;
  showHalfMove(name);
}

// Returns the name of a half-made move, or where a finished one's cards go. Returns nothing if only the server knows.
export function outcomeOf(press) {
  const leads = ahead?.choices[current].leads ?? {};
  return leads[press] ?? (press === "undo" ? leads[`undo ${laid[laid.length - 1]}`] : undefined);
}

// Tells the server of the half-made move that a press continues.
export function addHalfMove(parameters) {
  if (!ahead) return;
  const [, raised, armed] = current.split("/");
  parameters.laid = laid.join(" ");
  for (const [name, value] of Object.entries({ raised, armed })) {
    if (value) parameters[name] = value;
    else delete parameters[name];
  }
}

export function showHalfMove(name = current) {
  const { hand, table, fullness, buttons, status } = ahead.choices[(current = name)];
  const cards = name.split("/")[0].split(" ").filter(Boolean);
  laid = [...new Set([...laid, ...cards])].filter((card) => cards.includes(card));
  find("#hand").innerHTML = hand.map((part) => ahead.parts[part]).join("");
  find("#table").innerHTML = table.map((part) => ahead.parts[part]).join("");
  find("#table").className = fullness;
  for (const card of laid) find("#table").append(find(`#table [data-card="${card}"]`).parentElement);
  for (const button of all(`.buttons > ${BUTTONS}`)) button.remove();
  find(".buttons").insertAdjacentHTML("beforeend", ahead.parts[buttons]);
  find("#status").textContent = status;
  find("#why").textContent = "";
  const board = document.getElementById("board");
  board.toggleAttribute("data-begun", name !== "//");
  board.toggleAttribute("data-laying", laid.length > 0);
}

// Puts a finished move's cards on the table. They leave gaps, so that nothing moves under the finger.
export function showMove({ cards, onto, fullness }, onlyShown) {
  const element = (tag, className) => Object.assign(document.createElement(tag), { className });
  for (const place of all(".transfer-place")) place.remove();
  find("#table").className = fullness;
  for (const name of cards) {
    const old = find(`:is(#hand, #table) [data-card="${name}"]`);
    const card = element("span", `${old.className.match(/\b(card|suit-\w+|trump)\b/g).join(" ")} sent`);
    card.dataset.card = name;
    if (onlyShown) card.dataset.heldOut = find(".felt").dataset.shownLabel;
    card.setAttribute("aria-hidden", "true"); // the answer names it
    card.append(old.firstElementChild.cloneNode(true));
    if (old.matches(".laid")) old.parentElement.remove();
    else old.replaceWith(element("span", "gap"));
    const pair = onto ? find(`#table [data-card="${onto}"]`).parentElement : find("#table").appendChild(element("div", "pair"));
    pair.append(card);
  }
  for (const button of all(".buttons > :is([data-action=undo], [data-action=confirm], [data-action=target], [data-action=transfer], [data-action=show])")) button.remove();
  find("#why").textContent = "";
}
