// Views ask for what they show as they are drawn. An answer is fetched when it is first
// asked for and then kept, and the work on it stops when no view asks for it any more.

import { Failure, request, Work } from "./api.js";
import { state, update } from "./state.js";

/** @import {Game, Replies} from "./api.js" */
/**
 * @template T
 * @typedef {object} Answer
 * @property {T} [value] as much as is known
 * @property {boolean} [isWhole]
 * @property {Failure} [failure] why there is no more
 * @property {Work} [work] while more is on its way
 * @property {Promise<void>} [ready] resolves when there is something to show
 */
/**
 * @template T
 * @typedef {(work: Work, publish: (part: T) => void, known?: T) => Promise<T>} Fetcher It goes on from the part that is known.
 */

const mostAnswers = 500;

/** How long a part waits for the rest, in milliseconds, so that a quick search shows no flicker. */
const grace = 200;

/** @type {Map<string, Answer<any>>} */
const answers = new Map();

/** @type {Set<Answer<unknown>>} those that the last drawing asked for */
const wanted = new Set();

/**
 * @template T
 * @param {Answer<T>} answer
 * @param {Fetcher<T>} fetcher
 */
function start(answer, fetcher) {
  const work = (answer.work = new Work());
  answer.ready = new Promise((resolve) => {
    /** @param {Answer<T>} news */
    const announce = (news) => {
      resolve();
      if (answer.work !== work) return;
      Object.assign(answer, news);
      update({});
    };
    /** @param {T} part */
    const publish = (part) => {
      answer.value = part;
      setTimeout(announce, grace, {});
    };
    fetcher(work, publish, answer.value).then(
      (value) => announce({ value, isWhole: true, work: undefined }),
      (failure) => announce({ failure, work: undefined }),
    );
  });
}

/**
 * @param {Answer<unknown>} answer
 * @param {Failure | undefined} failure keeps it from being asked again
 */
function stop(answer, failure) {
  answer.work?.abort();
  Object.assign(answer, { work: undefined, failure });
}

/**
 * @template T
 * @param {unknown[]} question
 * @param {Fetcher<T>} fetcher
 * @returns {Answer<T>}
 */
function answerTo(question, fetcher) {
  const key = JSON.stringify(question);
  const answer = answers.get(key) ?? {};
  answers.delete(key); // so that the one longest unused comes first
  answers.set(key, answer);
  if (answers.size > mostAnswers) answers.delete([...answers.keys()][0]);
  wanted.add(answer);
  if (!answer.isWhole && !answer.failure && !answer.work) start(answer, fetcher);
  return answer;
}

/**
 * Returns a route's answer as far as it is known. The page is drawn again when more comes.
 * @template {keyof Replies} Route
 * @param {Route} route
 * @param {Record<string, string>} parameters
 * @param {string} [body]
 */
export const ask = (route, parameters, body) => answerTo([route, parameters], (work) => request(work, route, parameters, body));

/**
 * Past the tables, a game comes in parts: its rules, then its distance, then each move's value.
 * @param {{p: string, moves: string}} game
 * @returns {Answer<Game>}
 */
export const askGame = ({ p, moves } = state.place) =>
  answerTo([p, moves], async (work, publish, known) => {
    let game = known ?? (await request(work, "play", { p, moves }));
    while (!game.values?.after) {
      publish(game);
      if (state.stopped === p) throw new Failure("Cancelled");
      game = await request(work, "solve", game.values ? { p, moves } : { p, moves, only: "distance" });
    }
    return game;
  });

/**
 * Returns a start's distance, if any game from it has told that.
 * @param {string} position
 * @returns {number | undefined}
 */
export const parOf = (position) => [...answers.values()].find(({ value }) => value?.start === position && value.values)?.value.values.start;

/**
 * Waits until an answer has something to show, and throws its Failure if it has nothing.
 * @template T
 * @param {Answer<T>} answer
 */
export async function whenReady(answer) {
  await answer.ready;
  return answer.value ?? Promise.reject(answer.failure ?? new Failure("Cancelled"));
}

/** Returns the work that the user is waiting for, if any. */
export const awaitedWork = () => state.errand ?? [...wanted].find(({ work }) => work)?.work;

/**
 * Stops whatever a drawing does not ask for, unless an errand may be waiting for that. So a
 * failure stands for as long as it is shown, and no longer.
 * @param {() => void} draw
 */
export function stopUnwantedBy(draw) {
  wanted.clear();
  draw();
  for (const answer of answers.values()) if (!state.errand && !wanted.has(answer)) stop(answer, undefined);
}

/** Stops the work on every answer, until its failure is forgotten. */
export function cancelAnswers() {
  for (const answer of answers.values()) if (answer.work) stop(answer, new Failure("Cancelled"));
}

/** Has what failed asked again, when it is next wanted. */
export function forgetFailures() {
  for (const answer of answers.values()) answer.failure = undefined;
}

/** The time between looks for new tables, in milliseconds. */
const watchPeriod = 2000;

/** Keeps asking quietly for what is shown of the tables, since a build may add some at any time. */
export async function watchTables() {
  for (const [key, answer] of [...answers]) {
    const [route, parameters] = JSON.parse(key);
    const isSettled = answer.isWhole || answer.failure?.status === 404;
    if (document.hidden || !isSettled || !wanted.has(answer) || !["stats", "table", "levels"].includes(route)) continue;
    const value = await request(new Work(), route, parameters).catch(() => undefined);
    if (!value || JSON.stringify(value) === JSON.stringify(answer.value)) continue;
    Object.assign(answer, { value, isWhole: true, failure: undefined });
    update({});
  }
  setTimeout(watchTables, watchPeriod);
}
