// How the page reaches the API. The static site has its own version of this file.

/** What to do with the command for a table that is missing. */
export const howToBuild = "Run this, with the server's --db if it has one, and the new tables will show here:";

/** Whether a build can add tables while the page is open. */
export const canGainTables = true;

/** @type {(offer: () => void) => void} Any version of a server answers this page, so there is none to offer. */
export const onNewVersion = () => {};

/**
 * @param {string} target a route with its parameters
 * @param {{body?: string, signal: AbortSignal, progress: (progress: {doing?: string, share?: number}) => void}} options A server tells no progress.
 * @returns {Promise<{status: number, text: string}>}
 */
export async function send(target, { body, signal }) {
  try {
    const response = await fetch(`api/v1/${target}`, { method: body === undefined ? "GET" : "POST", body, signal });
    return { status: response.status, text: await response.text() };
  } catch {
    throw new Error("The server does not answer. Is exitgrid serve still running?");
  }
}
