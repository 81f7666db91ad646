// Browsers offer service workers only over https and on localhost. A failed install is retried on the next visit.
const { worker } = document.querySelector("[data-worker]").dataset;

addEventListener("load", () => navigator.serviceWorker?.register(worker).catch(console.warn));
