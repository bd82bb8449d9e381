// How the static site's page reaches the API: a worker runs the server's own code.

/** What to do with the command for a table that is missing. */
export const howToBuild = "This site has the contest's tables only. With exitgrid installed, run this and then exitgrid serve:";

/** @typedef {{status: number, text: string}} Reply */

/** @type {{resolve: (reply: Reply) => void, reject: (error: Error) => void}[]} The worker answers in order. */
const asked = [];
/** @type {Worker | undefined} */
let worker;

/** Drops a worker that failed, so that the next request starts another. */
function giveUp() {
  worker?.terminate();
  worker = undefined;
  for (const { reject } of asked.splice(0)) reject(new Error("The tables could not be loaded. A first visit needs a connection, and WebAssembly."));
}

function start() {
  const started = new Worker(new URL("worker.js", import.meta.url));
  started.onmessage = ({ data }) => (data ? asked.shift()?.resolve(data) : giveUp());
  started.onerror = giveUp;
  return started;
}

/**
 * @param {string} target a route with its parameters
 * @param {string} [body]
 * @returns {Promise<Reply>}
 */
export function send(target, body = "") {
  return new Promise((resolve, reject) => {
    asked.push({ resolve, reject });
    (worker ??= start()).postMessage({ target, body });
  });
}

// Where this is not allowed, as over plain HTTP, the site works but only online.
navigator.serviceWorker?.register(new URL("offline.js", import.meta.url)).catch(() => {});
