// Links marked data-sheet open over the table instead of leaving it.
import { showFault } from "./messages.js";
import { ask } from "./requests.js";

export function enableSheets(stage) {
  const sheet = document.getElementById("sheet");

  async function open(address) {
    if (!sheet.showModal) return location.assign(address); // before iOS 15.4, each is a page
    const { html, fault } = await ask(address);
    // A sheet that comes with an error's status says best what is wrong.
    if (!html?.includes('id="sheet-title"')) return showFault(fault, () => open(address));
    sheet.innerHTML = html;
    if (!sheet.open) sheet.showModal();
    sheet.querySelector(".sheet-body").focus();
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-sheet]");
    if (event.target === sheet) sheet.close();
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    open(link.href);
  });

  sheet.addEventListener("close", () => {
    sheet.replaceChildren();
    // The link that opened it may have gone with an earlier board.
    if (!stage.contains(document.activeElement)) stage.focus({ preventScroll: true });
  });
  return open;
}
