// The page knows no rules: all that it shows comes from these routes.

import { state, update } from "./state.js";
import { send } from "./transport.js";

/** @typedef {{position: string, distance: number}} Case */
/** @typedef {Case & {detours: number}} Rated */
/** @typedef {Case & {move: string}} Option */
/** @typedef {Case & {moves: string[], options: Option[], blocked: {move: string, by: number}[]}} Analysis */
/** @typedef {{start: Rated, played: Option[], now: Analysis}} Game */
/** @typedef {{positions: string[], notes: string[], error?: string, line?: number}} Reading */
/**
 * @typedef {object} Table
 * @property {number} exit_row
 * @property {number} exit_col
 * @property {number} starts
 * @property {number} unsolvable
 * @property {number} longest
 * @property {number[] | null} starts_by_distance
 * @property {number[] | null} starts_by_detours
 */
/** @typedef {{starts: number, unsolvable: number, tables: Table[]}} Census */
/**
 * @typedef {object} Replies
 * @property {Game} game
 * @property {Reading} read
 * @property {Census} stats
 * @property {{starts: Rated[]}} hardest
 * @property {Case} random
 * @property {{puzzles: (Rated & {moves: string[]})[]}} puzzles
 */
/**
 * @template T
 * @typedef {{value?: T, failure?: Failure, settled: Promise<void>}} Answer It has neither while it is on its way.
 */

const mostAnswers = 500;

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
 * @param {Route} route
 * @param {Record<string, string>} parameters
 * @param {string} [body]
 * @returns {Promise<Replies[Route]>}
 */
export async function request(route, parameters, body) {
  const { status, text } = await send(`${route}?${new URLSearchParams(parameters)}`, body).catch((error) => {
    throw new Failure(error.message);
  });
  const reply = parseJSON(text);
  if (status === 200 && reply) return reply;
  if (reply?.error && typeof reply.error === "string") throw new Failure(reply.error, status, reply.command);
  throw new Failure(`The server could not be reached (HTTP ${status}). Try again.`);
}

/**
 * Returns the answer as far as it is known. The first call asks for it, and the page
 * is drawn again when it comes.
 * @template {keyof Replies} Route
 * @param {Route} route
 * @param {Record<string, string>} parameters
 * @returns {Answer<Replies[Route]>}
 */
export function ask(route, parameters) {
  const { answers } = state;
  const key = JSON.stringify([route, parameters]);
  if (!answers.has(key)) {
    const settled = request(route, parameters).then(
      (value) => void (answer.value = value),
      (failure) => void (answer.failure = failure),
    );
    /** @type {Answer<unknown>} */
    const answer = { settled };
    settled.then(() => update({}));
    answers.set(key, answer);
    if (answers.size > mostAnswers) answers.delete([...answers.keys()][0]);
  }
  return /** @type {Answer<Replies[Route]>} */ (answers.get(key));
}

/** @param {Answer<unknown>} answer */
export const isPending = (answer) => !answer.value && !answer.failure;

/** Has what failed asked again, when it is next wanted. */
export function forgetFailures() {
  for (const [key, answer] of state.answers) if (answer.failure) state.answers.delete(key);
}

/** @param {string} moves from the address's start */
export const askGame = (moves = state.place.moves) => ask("game", { p: state.place.p, moves });

/** The size and pieces that are chosen among the puzzles, as parameters. */
export const chosenTables = () => ({ size: state.place.size, pieces: state.place.pieces });
