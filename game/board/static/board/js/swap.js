// Replaces the board, but not a field that is being typed in: a new one would close a phone's keyboard.
const twinOf = (field, root) => root.querySelector(`input[name="${field.name}"]`);

function ancestry(element, root) {
  return element === root ? [root] : [element, ...ancestry(element.parentElement, root)];
}

// Returns the board as it was.
export function swap(old, html) {
  const previous = replace(old, html);
  for (const { id } of previous.querySelectorAll("details[id][open]")) document.getElementById(id)?.toggleAttribute("open", true);
  return previous;
}

function replace(old, html) {
  const field = document.activeElement;
  if (old.contains(field) && field.matches("input")) {
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("board");
    const twin = twinOf(field, fresh);
    const [kept, twins] = [ancestry(field, old), twin ? ancestry(twin, fresh) : []];
    twin?.closest("details")?.toggleAttribute("open", true); // or the field would lose the focus
    if (kept.length === twins.length) return renewAround(kept, twins);
  }
  htmx.swap(old, html, { swapStyle: "outerHTML", settleDelay: 0 });
  const [name, next] = [old, document.getElementById("board")].map((board) => board.querySelector('input[name="name"]'));
  if (name && next) next.value = name.value;
  return old;
}

function renewAround(kept, twins) {
  const previous = kept[kept.length - 1].cloneNode(true);
  for (let level = 1; level < kept.length; level++) {
    const [parent, child, model] = [kept[level], kept[level - 1], twins[level]];
    for (const name of parent.getAttributeNames()) if (!model.hasAttribute(name)) parent.removeAttribute(name);
    for (const { name, value } of model.attributes) parent.setAttribute(name, value);
    for (const node of [...parent.childNodes]) if (node !== child) node.remove();
    const nodes = [...model.childNodes];
    const place = nodes.indexOf(twins[level - 1]);
    child.before(...nodes.slice(0, place));
    child.after(...nodes.slice(place + 1));
  }
  return previous;
}
