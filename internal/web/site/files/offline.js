// Keeps one whole version of the page, so that it works offline. A new version is
// fetched in the background, and takes over when the pages of the old one are closed.

/* global cacheName, cachePrefix, digests, firstLoad, keyOf, obtain */

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Fails unless all is kept, so that full storage does not cost the visitor a version that works. */
async function install() {
  await Promise.all(firstLoad.map(obtain));
  const cache = await caches.open(cacheName);
  for (const name of firstLoad) if (!(await cache.match(keyOf(name)))) throw new Error(`${name} could not be kept`);
}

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

service.addEventListener("install", (event) => event.waitUntil(install()));
service.addEventListener("activate", (event) => event.waitUntil(takeOver()));
service.addEventListener("fetch", answer);
