// How the static site's page reaches the API: a worker runs the server's own code.
//
// The page sends {id, target, body} to ask, and {id} alone to cancel. The worker sends
// {id, doing} as it works, and then {id, status, text}.

/** What to do with the command for a table that is missing. */
export const howToBuild = "This site has the tables of up to five pieces. With exitgrid installed, run this and then exitgrid serve:";

/** @typedef {{status: number, text: string}} Reply */
/** @typedef {{body?: string, signal: AbortSignal, progress: (doing: string) => void}} Options */

/** @type {Map<number, {resolve: (reply: Reply) => void, reject: (error: Error) => void, progress: Options["progress"]}>} */
const asked = new Map();
let lastId = 0;
/** @type {Worker | undefined} */
let worker;
/** @type {Promise<unknown> | undefined} */
let offline;

/** Drops a worker that failed, so that the next request starts another. */
function giveUp() {
  worker?.terminate();
  worker = undefined;
  const cause = "The engine could not run. It needs WebAssembly, and on a first visit a connection and its whole file on the host.";
  for (const { reject } of asked.values()) reject(new Error(cause));
  asked.clear();
}

/** @param {Reply & {id: number, doing?: string}} message */
function hear(message) {
  if (message.doing) return asked.get(message.id)?.progress(message.doing);
  asked.get(message.id)?.resolve(message);
  asked.delete(message.id);
  // By now the worker has kept the engine, so the service worker does not fetch it again.
  offline ??= navigator.serviceWorker?.register(new URL("offline.js", import.meta.url)).catch(() => {});
}

function start() {
  const started = new Worker(new URL("worker.js", import.meta.url));
  started.onmessage = ({ data }) => (data ? hear(data) : giveUp());
  started.onerror = giveUp;
  return started;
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
      if (asked.delete(id)) worker?.postMessage({ id });
      reject(signal.reason);
    });
  });
}
