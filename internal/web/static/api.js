// The page knows no rules: all that it shows comes from these routes.

/** @typedef {{position: string, distance: number}} Case */
/** @typedef {Case & {move: string}} Option */
/** @typedef {Case & {moves: string[], options: Option[], blocked: {move: string, by: number}[]}} Analysis */
/**
 * @typedef {object} Table
 * @property {number} size
 * @property {number} pieces
 * @property {number} exit_row
 * @property {number} exit_col
 * @property {number} starts
 * @property {number} unsolvable
 * @property {number} longest
 * @property {number[]} starts_by_distance
 */

/**
 * @param {string} route
 * @param {Record<string, string>} parameters
 * @param {RequestInit} [request]
 */
async function call(route, parameters, request) {
  const response = await fetch(`api/v1/${route}?${new URLSearchParams(parameters)}`, request).catch(() => {
    throw new Error("The server does not answer. Is exitgrid serve still running?");
  });
  const reply = await response.json();
  if (response.ok) return reply;
  throw new Error(reply.command ? `${reply.error}. Run: ${reply.command}` : reply.error);
}

/** @type {(p: string) => Promise<Analysis>} */
export const analyse = (p) => call("position", { p });

/** @type {(text: string) => Promise<{cases: number, positions: string[], notes: string[], error?: string}>} */
export const read = (text) => call("read", {}, { method: "POST", body: text });

/** @type {() => Promise<{tables: Table[]}>} */
export const stats = () => call("stats", {});

/** @type {(choice: Record<string, string>) => Promise<{starts: Case[]}>} */
export const hardest = (choice) => call("hardest", choice);

/** @type {(choice: Record<string, string>) => Promise<Case>} */
export const random = (choice) => call("random", choice);

/**
 * Returns one position in clean notation, or throws why the text is none.
 * @param {string} text
 */
export async function validate(text) {
  const { positions, error } = await read(text);
  if (error || positions.length === 0) throw new Error(error?.replace(/^line 1: (case 1: )?/, "") ?? "that is no position");
  return positions[0];
}
