// The form for a new table. It works without this, at the cost of a page or two.
const form = document.getElementById("setup");

// The server then leaves the computers' first moves for the board to show, one by one.
form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "scripted" }));

const usual = form.querySelector("[data-switches]");
usual.addEventListener("click", (event) => {
  event.preventDefault();
  for (const name of usual.dataset.switches.split(" ")) form.elements[name].checked = true;
});
