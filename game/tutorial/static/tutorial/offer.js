// Withdraws the offer of the tutorial once a game has been finished.
document.getElementById("stage").addEventListener("board:shown", () => {
  if (document.getElementById("board").dataset.state === "over") document.getElementById("learn-offer")?.remove();
});
