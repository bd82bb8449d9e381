// Keeps one whole version of the page, so that it works offline. A new version is
// fetched in the background, and takes over when the pages of the old one are closed.

/* global cacheName, cachePrefix, digests, firstLoad, keyOf, obtain */

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

async function takeOver() {
  const others = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  const [cache, current] = [await caches.open(cacheName), Object.keys(digests).map(keyOf)];
  const stale = (await cache.keys()).filter(({ url }) => !current.includes(url));
  await Promise.all([...others.map((name) => caches.delete(name)), ...stale.map((request) => cache.delete(request))]);
  await service.clients.claim();
}

/** @param {FetchEvent} event */
function answer(event) {
  const name = event.request.url.split(/[?#]/)[0].slice(service.registration.scope.length) || "index.html";
  // The worker obtains the engine and the tables by itself.
  if (firstLoad.includes(name) && !name.endsWith(".bin")) event.respondWith(obtain(name).catch(() => fetch(event.request)));
}

service.addEventListener("install", (event) => event.waitUntil(Promise.all(firstLoad.map(obtain))));
service.addEventListener("activate", (event) => event.waitUntil(takeOver()));
service.addEventListener("fetch", answer);
