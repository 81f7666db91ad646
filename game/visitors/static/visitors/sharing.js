// The buttons that copy a text or hand it to the phone's share sheet: `.shareable` holds them and the `.shared` text.
async function copy(button, shared) {
  // Phones on a home network have no https, and so no `navigator.clipboard`.
  getSelection().selectAllChildren(shared);
  const copied = await (navigator.clipboard?.writeText(shared.textContent.trim()).then(() => true, () => false) ?? false);
  if (copied || document.execCommand("copy")) button.textContent = button.dataset.copy;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy], [data-share]");
  const shared = button?.closest(".shareable").querySelector(".shared");
  if (!shared) return;
  if ("copy" in button.dataset) return copy(button, shared);
  const message = shared.href ? { text: button.dataset.share, url: shared.href } : { text: shared.textContent.trim() };
  navigator.share?.(message).catch(() => {});
});
document.body.classList.add("can-copy");
document.body.classList.toggle("can-share", Boolean(navigator.share));
