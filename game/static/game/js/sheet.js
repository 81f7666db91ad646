// Links marked data-sheet open over the table instead of leaving it.
export function enableSheets(stage, fail) {
  const sheet = document.getElementById("sheet");

  async function open(address) {
    if (!sheet.showModal) return location.assign(address); // before iOS 15.4, each is a page
    let kind = "offline";
    sheet.addEventListener("htmx:responseError", () => (kind = "error"), { once: true });
    let shown = false;
    sheet.addEventListener("htmx:afterSwap", () => (shown = true), { once: true });
    await htmx.ajax("GET", address, { source: sheet, target: sheet, swap: "innerHTML" }).catch(() => {});
    if (!shown) return fail(kind, () => open(address));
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
