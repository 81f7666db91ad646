// Links marked data-dialog open over the table instead of leaving it.
import { showFault } from "./messages.js";
import { ask } from "./requests.js";

export function enableDialogs(stage) {
  const dialog = document.getElementById("dialog");

  async function open(address) {
    if (!dialog.showModal) return location.assign(address); // before iOS 15.4, each is a page
    const { html, fault } = await ask(address);
    // A dialog that comes with an error's status says best what is wrong.
    if (!html?.includes('id="dialog-title"')) return showFault(fault, () => open(address), true);
    if (html.includes("data-back")) await import("./settings.js").catch(() => {}); // the form works without it
    dialog.innerHTML = html;
    if (!dialog.open) dialog.showModal();
    dialog.querySelector(".dialog-body").focus();
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-dialog]");
    if (event.target === dialog) dialog.close();
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    open(link.href);
  });

  dialog.addEventListener("close", () => {
    dialog.replaceChildren();
    // The link that opened it may have gone with an earlier board.
    if (!stage.contains(document.activeElement)) stage.focus({ preventScroll: true });
  });
  return open;
}
