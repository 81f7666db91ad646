// A first visit loads only the pictures in sight. Once someone is playing, the rest are fetched ahead.
let fetched = false;

export function fetchPictures() {
  if (fetched || !document.getElementById("table")) return;
  fetched = true;
  for (const sheet of document.styleSheets) {
    if (!sheet.href?.startsWith(location.origin)) continue;
    for (const rule of sheet.cssRules) {
      const address = rule.selectorText?.startsWith(".picture-") && rule.style.backgroundImage.split('"')[1];
      if (address) fetch(new URL(address, sheet.href), { priority: "low" }).then((file) => file.blob()).catch(() => {});
    }
  }
}
