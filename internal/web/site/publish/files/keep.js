// Fetches the site's large files, and keeps them for offline use. The site's writer puts this
// at the top of worker.js and of offline.js.

/* global downloads, root */
/* exported obtain */

const folder = new URL(root, location.href);

// Other sites on the host, in other folders, have caches too.
const cacheName = `exitgrid ${folder} files`;

/** @type {(name: string) => string} */
const urlOf = (name) => new URL(downloads[name].path, folder).href;

/** @param {Blob} packed Fails unless it is whole, since gzip ends with a checksum. */
const unpack = async (packed) => new Uint8Array(await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());

/**
 * Returns a large file, unpacked. Where nothing can be kept, as over plain HTTP, that needs the host.
 * @param {string} name
 * @param {AbortSignal} [signal]
 * @param {(bytes: number) => void} [progress] is told how much has arrived
 */
async function obtain(name, signal, progress) {
  const cache = await self.caches?.open(cacheName).catch(() => undefined);
  const kept = await cache?.match(urlOf(name));
  if (kept) return unpack(await kept.blob());

  /** @param {RequestCache} mode */
  async function download(mode) {
    const reader = (await fetch(urlOf(name), { cache: mode, signal })).body?.getReader();
    const parts = [];
    for (let part, bytes = 0; (part = (await reader?.read())?.value); ) {
      parts.push(part);
      progress?.((bytes += part.length));
    }
    const packed = new Blob(parts);
    const contents = await unpack(packed);
    await cache?.put(urlOf(name), new Response(packed)).catch(() => {});
    return contents;
  }
  // The browser's own cache may hold what the host had during an upload.
  return download("default").catch(() => download("reload"));
}
