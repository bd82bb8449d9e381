// The service worker: one whole version of the page, which works offline. It takes over as soon
// as it has its large files. Tabs of another version run on, and offer to switch.

/* global cacheName, downloads, firstLoad, obtain, packedPage, unpack, urlOf, version */

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @type {Record<string, string>} */
const types = { html: "text/html; charset=utf-8", js: "text/javascript", css: "text/css", svg: "image/svg+xml" };

/** @type {Promise<Record<string, string>>} */
const page = unpack(new Blob([Uint8Array.from(atob(packedPage), (byte) => byte.charCodeAt(0))])).then((text) => new Response(text).json());

/** Fails unless all is kept, so that neither an upload nor full storage costs the visitor a version that works. */
async function install() {
  const cache = await caches.open(cacheName);
  const kept = await cache.keys();
  // What worked offline must go on doing so.
  const needed = Object.keys(downloads).filter((name) => firstLoad.includes(name) || kept.some(({ url }) => url.includes(`/${name}-`)));
  for (const name of needed) {
    if (!(await cache.match(urlOf(name)))) await obtain(name);
    if (!(await cache.match(urlOf(name)))) throw new Error(`${name} could not be kept`);
  }
  await service.skipWaiting();
}

async function takeOver() {
  const [cache, current] = [await caches.open(cacheName), Object.keys(downloads).map(urlOf)];
  for (const request of await cache.keys()) if (!current.includes(request.url)) await cache.delete(request);
  await service.clients.claim();
  for (const tab of await service.clients.matchAll()) tab.postMessage(version);
}

/** @param {FetchEvent} event The engine's worker obtains the large files by itself. */
function answer(event) {
  const [url, { scope }] = [event.request.url.split(/[?#]/)[0], service.registration];
  const path = url === scope ? "index.html" : url.replace(scope, "");
  if (path !== "index.html" && !path.startsWith(`${version}/`)) return;
  const headers = { "Content-Type": types[path.replace(/.*\./, "")] };
  event.respondWith(page.then((texts) => new Response(texts[path], { headers, status: path in texts ? 200 : 404 })));
}

service.addEventListener("install", (event) => event.waitUntil(install()));
service.addEventListener("activate", (event) => event.waitUntil(takeOver()));
service.addEventListener("fetch", answer);
