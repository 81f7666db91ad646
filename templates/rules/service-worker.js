// Keeps a copy of the reference for when there is no network. The cache is written only on installing.
const { version, pages, offlinePages, staticUrl } = {{ config|safe }};
const PREFIX = "reference-";
const CACHE = PREFIX + version;
const PATIENCE = 3000; // ms to wait for a poor connection, when there is a copy to show

// Saves a page or a file, and the static files that it names. With no cookies sent, nothing is the visitor's own.
async function save(cache, url) {
  if (await cache.match(url, { ignoreVary: true })) return;
  const response = await fetch(url, { credentials: "omit", cache: url.startsWith(staticUrl) ? "default" : "no-store" });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  await cache.put(url, response.clone());
  if (!/html|css/.test(response.headers.get("Content-Type"))) return;
  for (const [, link] of (await response.text()).matchAll(/(?:href="|src="|url\(")([^"#]+)/g)) {
    const { pathname } = new URL(link, response.url);
    if (pathname.startsWith(staticUrl)) await save(cache, pathname);
  }
}

async function install() {
  await caches.delete(CACHE); // an attempt that was cut short
  const cache = await caches.open(CACHE);
  for (const url of [...offlinePages, ...pages]) await save(cache, url);
  await skipWaiting();
}

async function activate() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await clients.claim();
}

const saved = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true });

// The network comes first, since only its pages have the visitor's theme.
async function networkOrCopy(request, path) {
  const copy = await saved(path);
  if (!copy) return fetch(request);
  const network = fetch(request).then((response) => (response.status < 400 ? response : copy), () => copy);
  return Promise.race([network, new Promise((resolve) => setTimeout(resolve, PATIENCE, copy))]);
}

function offlinePage(path) {
  const [russian, english] = offlinePages;
  return saved(path.startsWith("/en/") ? english : russian);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET") return;
  if (pages.includes(path) || path.startsWith(staticUrl)) event.respondWith(networkOrCopy(request, path));
  else if (request.mode === "navigate") event.respondWith(fetch(request).catch(() => offlinePage(path)));
});
