// The routes, from which the page has every legal move and every value.

import { update } from "./state.js";
import { send } from "./transport.js";

/** @typedef {{position: string, distance: number, detours: number}} Rated */
/**
 * @typedef {object} Values The distances of a game. A search finds line and after last.
 * @property {number} start
 * @property {number} detours of the start
 * @property {number} previous before the last move
 * @property {number} distance
 * @property {string[] | null} line
 * @property {Record<string, number> | null} after each legal move
 */
/**
 * @typedef {object} Game
 * @property {string} start
 * @property {string[]} played
 * @property {string} position
 * @property {string[]} legal
 * @property {Record<string, number>} blocked the piece that forbids each move
 * @property {Values | null} values null until a search has found them
 */
/** @typedef {{positions: string[], notes: string[], error?: string, line?: number}} Reading */
/**
 * @typedef {object} Table
 * @property {number} size
 * @property {number} pieces
 * @property {number} exit_row
 * @property {number} exit_col
 * @property {number} starts
 * @property {number} unsolvable
 * @property {number} longest
 * @property {number[] | null} starts_by_distance
 * @property {number[] | null} starts_by_detours
 */
/** @typedef {{name: string, least: number, most: number}} Level A band of detours. */
/**
 * @typedef {object} Replies
 * @property {Game} play
 * @property {Game} solve
 * @property {Reading} read
 * @property {{tables: Table[]}} stats
 * @property {Table} table
 * @property {{levels: Level[], tabled: boolean, command?: string}} levels
 * @property {{starts: Rated[]}} gallery
 * @property {{level: string, puzzles: (Rated & {moves: string[]})[]}} deal
 */

/** Requests that are made one after another, and are stopped together. */
export class Work extends AbortController {
  doing = "Working…";
  /** @type {number | undefined} how much of that is done, from 0 to 1, if it is known */
  share;
}

/** @type {Partial<Record<keyof Replies, string>>} What to say of a slow route that does not tell its own progress. */
const slowRoutes = { solve: "Searching…", levels: "Getting the tables…", gallery: "Finding the hardest…", deal: "Finding puzzles…" };

export class Failure extends Error {
  /**
   * @param {string} message
   * @param {number} [status] absent if the API itself did not reply
   * @param {string} [command] the one that would mend it
   */
  constructor(message, status, command) {
    super(message[0].toUpperCase() + message.slice(1) + (/[.?]$/.test(message) ? "" : "."));
    this.status = status;
    this.command = command;
  }
}

/** @param {string} text */
function parseJSON(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * Asks afresh, and throws a Failure.
 * @template {keyof Replies} Route
 * @param {Work} work
 * @param {Route} route
 * @param {Record<string, string>} parameters
 * @param {string} [body]
 * @returns {Promise<Replies[Route]>}
 */
export async function request(work, route, parameters, body) {
  Object.assign(work, { doing: slowRoutes[route] ?? "Working…", share: undefined });
  /** @param {{doing?: string, share?: number}} news */
  const progress = ({ doing = work.doing, share }) => {
    Object.assign(work, { doing, share });
    update({});
  };
  const { status, text } = await send(`${route}?${new URLSearchParams(parameters)}`, { body, signal: work.signal, progress }).catch((error) => {
    throw new Failure(error.message);
  });
  const reply = parseJSON(text);
  if (status === 200 && reply) return reply;
  if (reply?.error && typeof reply.error === "string") throw new Failure(reply.error, status, reply.command);
  throw new Failure(`The server could not be reached (HTTP ${status}). Try again.`);
}
