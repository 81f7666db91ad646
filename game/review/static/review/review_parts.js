// Puts the parts that the server has drawn into a review's page, and keeps the reader's focus and folds.
export const element = (id) => document.getElementById(id);
const review = element("review");
const unfolded = new Set(); // the <details> that the reader has opened stay open from move to move

// Each part takes the place of its namesake. Controls are changed in place, to keep the focus and any tap under way.
export function put(html) {
  const parts = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const focused = document.activeElement.closest("#moves [data-at]")?.dataset.at;
  for (const part of [...parts.children]) {
    for (const fold of [part, ...part.querySelectorAll("details")]) if (unfolded.has(fold.id)) fold.open = true;
    if (part.matches("#steps, #replay-here")) {
      for (const control of part.matches("#steps") ? part.children : [part]) update(element(control.id), control);
    } else if (!element(part.id).isEqualNode(part)) element(part.id).replaceWith(part);
  }
  if (focused) document.querySelector(`#moves [data-at="${focused}"]`).focus({ preventScroll: true });
  markCurrent();
}

function update(control, model) {
  for (const { name, value } of model.attributes) control.setAttribute(name, value);
  if (control.innerHTML !== model.innerHTML) control.replaceChildren(...model.childNodes);
}

export function markCurrent() {
  for (const link of document.querySelectorAll("#moves [data-at]")) {
    if (link.dataset.at === element("board").dataset.at) link.setAttribute("aria-current", "step");
    else link.removeAttribute("aria-current");
  }
}

function noteFold({ target }) {
  if (target.open) unfolded.add(target.id);
  else unfolded.delete(target.id);
  review.classList.toggle("answered", unfolded.has("answer"));
}

review.addEventListener("toggle", noteFold, true);
