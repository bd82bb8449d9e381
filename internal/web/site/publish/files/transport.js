// How the static site's page reaches the API: a worker runs the server's own code.
//
// The page sends {id, target, body} to ask, {id} alone to cancel, and null when it waits for
// nothing. The worker sends {id, doing, share} as it works, with no id while it starts, and then
// {id, status, text}; or null if it cannot go on.

/** What to do with the command for a table that is missing. */
export const howToBuild = "This site has the tables of up to five pieces. With exitgrid installed, run this and then exitgrid serve:";

/** Whether a build can add tables while the page is open. */
export const canGainTables = false;

/** @typedef {{status: number, text: string}} Reply */
/** @typedef {{doing?: string, share?: number}} Progress */
/** @typedef {{body?: string, signal: AbortSignal, progress: (progress: Progress) => void}} Options */

/** @type {Map<number, {resolve: (reply: Reply) => void, reject: (error: Error) => void, progress: Options["progress"]}>} */
const asked = new Map();
let lastId = 0;
/** @type {Worker | undefined} */
let worker;
let hasAnswered = false;

/** Has the service worker of the host's present version installed, if it is not. */
const seekVersion = () => navigator.serviceWorker?.register(new URL("../offline.js", import.meta.url)).then((found) => found.update()).catch(() => {});

/** @param {() => void} offer is called when a reload would give another version */
export function onNewVersion(offer) {
  navigator.serviceWorker?.addEventListener("message", ({ data: version }) => {
    if (!hasAnswered) location.reload(); // there is nothing to interrupt
    else if (!import.meta.url.includes(version)) offer();
  });
  document.addEventListener("visibilitychange", () => hasAnswered && !document.hidden && seekVersion());
}

/** The next request starts another. */
function dropWorker() {
  worker?.terminate();
  worker = undefined;
}

function giveUp() {
  dropWorker();
  const cause = "The engine could not run. It needs WebAssembly, and on a first visit a connection and its whole file on the host.";
  for (const { reject } of asked.values()) reject(new Error(cause));
  asked.clear();
  seekVersion();
}

/** @param {Partial<Reply> & Progress & {id?: number}} message */
function hear({ id, status, text = "", ...progress }) {
  if (id === undefined) return asked.forEach((request) => request.progress(progress));
  if (status === undefined) return asked.get(id)?.progress(progress);
  asked.get(id)?.resolve({ status, text });
  asked.delete(id);
  // By the first reply the engine is kept, so the service worker does not fetch it again.
  // A table that is unavailable may have left the host with its version.
  if (!hasAnswered || status === 503) seekVersion();
  hasAnswered = true;
}

function start() {
  const started = new Worker(new URL("worker.js", import.meta.url));
  started.onmessage = ({ data }) => (data ? hear(data) : giveUp());
  started.onerror = giveUp;
  return started;
}

/** A download that has stalled would hold up the next request for its file. */
function stopIdleDownloads() {
  if (asked.size > 0) return;
  if (hasAnswered) worker?.postMessage(null);
  else dropWorker();
}

/**
 * @param {string} target a route with its parameters
 * @param {Options} options
 * @returns {Promise<Reply>}
 */
export function send(target, { body = "", signal, progress }) {
  const id = ++lastId;
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    asked.set(id, { resolve, reject, progress });
    (worker ??= start()).postMessage({ id, target, body });
    signal.addEventListener("abort", () => {
      if (!asked.delete(id)) return;
      worker?.postMessage({ id });
      reject(signal.reason);
      setTimeout(stopIdleDownloads); // once the action has made its own requests
    });
  });
}
