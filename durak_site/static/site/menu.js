// Closes the menu at Escape, and when the focus moves on to the page that it covers.
const menu = document.querySelector(".menu");

menu.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !menu.open) return;
  event.stopPropagation();
  menu.open = false;
  menu.querySelector("summary").focus();
});

document.addEventListener("focusin", (event) => {
  if (!menu.contains(event.target)) menu.open = false;
});
