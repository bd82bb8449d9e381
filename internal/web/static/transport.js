// How the page reaches the API. The static site has its own version of this file.

/** What to do with the command for a table that is missing. */
export const howToBuild = "To build it, run this and then try again:";

/**
 * @param {string} target a route with its parameters
 * @param {{body?: string, signal: AbortSignal, progress: (doing: string) => void}} options A server tells no progress.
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
