// Runs the engine off the page's thread, with the messages that transport.js describes.

/* global Go, downloads, exitgridHear, firstLoad, obtain */
/* exported nextTurn, unpacked */

let stopper = new AbortController();

/** @type {Map<string, {contents: Promise<Uint8Array>, id: number}>} Those under way, each with the request that last wanted it. */
const fetching = new Map();

/**
 * A download outlives its request, since the next move's will want it too.
 * @param {string} name
 * @param {number} id
 */
function unpacked(name, id) {
  /** @param {number} bytes */
  const progress = (bytes) => postMessage({ id: fetching.get(name)?.id, share: bytes / downloads[name].bytes });
  const contents = fetching.get(name)?.contents ?? obtain(name, stopper.signal, progress).finally(() => fetching.delete(name));
  fetching.set(name, { contents, id });
  return contents;
}

function stopDownloads() {
  stopper.abort();
  stopper = new AbortController();
}

/** Resolves after the messages that are waiting. A timer would add 4 ms each time. */
function nextTurn() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

const giveUp = () => postMessage(null);

/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((a, b) => a + b);

async function startEngine() {
  const [arrived, total] = [firstLoad.map(() => 0), sum(firstLoad.map((name) => downloads[name].bytes))];
  /** @type {(i: number) => (bytes: number) => void} */
  const progress = (i) => (bytes) => {
    arrived[i] = bytes;
    postMessage({ doing: "Fetching the engine and its first tables", share: sum(arrived) / total });
  };
  const [code, ...firstPacks] = await Promise.all(firstLoad.map((name, i) => obtain(name, undefined, progress(i))));
  postMessage({ doing: "Working…" });
  Object.assign(self, { firstPacks });
  const go = new Go();
  const { instance } = await WebAssembly.instantiate(code, go.importObject);
  go.run(instance).finally(giveUp); // it ends only if it runs out of memory
}

const started = startEngine();

onmessage = ({ data }) => (data ? started.then(() => exitgridHear(data)).catch(giveUp) : stopDownloads());
