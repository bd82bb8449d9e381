// Keeps one whole version of the site, so that it works offline. A new version is
// fetched in the background, and takes over when the pages of the old one are closed.

/* global version, files */ // the site's writer puts these first

// Other sites on the host, in other folders, have caches too.
const prefix = `exitgrid ${registration.scope} `;
const cacheName = prefix + version;

async function store() {
  const cache = await caches.open(cacheName);
  await cache.addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
}

async function takeOver() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const url = new URL(request.url);
  const stored = await caches.match(url.origin + url.pathname.replace(/\/index\.html$/, "/"), { cacheName, ignoreVary: true });
  return stored ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(store()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
