// Fetches the site's files, and keeps them for offline use. The site's writer puts this
// at the top of worker.js and of offline.js, after the digests of the files that each needs.

/* global digests */
/* exported cachePrefix, cacheName, obtain */

// Other sites on the host, in other folders, have caches too.
const cachePrefix = `exitgrid ${new URL(".", location.href)} `;
const cacheName = `${cachePrefix}files`;

/** @type {(name: string) => string} A file is kept under its digest, so a new version of the site fetches only what has changed. */
const keyOf = (name) => new URL(`${name}?${digests[name]}`, location.href).href;

/**
 * Fails unless the file has its digest, so one that is half uploaded is never kept.
 * @param {string} name
 * @param {RequestCache} cache
 */
async function download(name, cache) {
  const reply = await fetch(name, { cache, integrity: digests[name] });
  // A copy, since a browser refuses to show a stored reply that came by a redirect.
  return new Response(await reply.blob(), { headers: { "Content-Type": reply.headers.get("Content-Type") ?? "" } });
}

/** @param {string} name Where nothing can be kept, as over plain HTTP, the site works but only online. */
async function obtain(name) {
  const cache = await self.caches?.open(cacheName).catch(() => undefined);
  const kept = await cache?.match(keyOf(name));
  if (kept) return kept;
  // The browser's own cache may hold an older file, or half of one.
  const reply = await download(name, "default").catch(() => download(name, "reload"));
  await cache?.put(keyOf(name), reply.clone()).catch(() => {});
  return reply;
}
