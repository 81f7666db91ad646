// The browser's half of erasing. The Clear-Site-Data header does nothing over plain http, or in WebKit.
document.querySelector(".erase form").addEventListener("submit", () => {
  try {
    localStorage.clear();
    sessionStorage.clear();
  } catch {
    // Storage is blocked, so nothing is in it.
  }
});

// Back may bring this very page out of memory, after another game has been stored.
addEventListener("pagehide", () => document.getElementById("erased")?.remove());
