// The only code that changes the place, which it does together with the address.
//
// Each move is an entry of the browser's history, so Back takes one move back. Undo
// and Restart go back through those same entries and add none, so Back never plays a
// move again. An entry's "depth" is how many entries just before it are such steps.

import { formatAddress, home, parseAddress } from "../address.js";
import { Failure, forgetFailures } from "../api.js";
import { state, update } from "../state.js";

/** @import {Place} from "../address.js" */
/** @import {State} from "../state.js" */

/** How long going back may take, in milliseconds, before the entry is deemed dropped: browsers keep about fifty. */
const patience = 1500;

/** @type {{to: Partial<Place>, timer: number} | undefined} our own going back, while it is under way */
let returning;

/** @type {() => number} */
const depth = () => history.state?.depth ?? 0;
const isReturning = () => state.errand === returning;

/**
 * @param {Place} place
 * @param {Partial<State>} changes
 */
function show(place, changes) {
  forgetFailures();
  const chosen = place.p === state.place.p ? state.chosen : 0;
  update({ place, chosen, errand: null, waiting: [], remark: null, drag: null, playing: false, ...changes });
}

/**
 * @param {"pushState" | "replaceState"} record
 * @param {number} newDepth
 * @param {Partial<Place>} to
 * @param {Partial<State>} changes
 */
function enter(record, newDepth, to, changes = {}) {
  const place = { ...state.place, ...to };
  history[record]({ depth: newDepth }, "", formatAddress(place));
  show(place, changes);
}

/**
 * Starts a game.
 * @param {Partial<Place>} to
 * @param {Partial<State>} changes
 */
export const begin = (to, changes = {}) => enter("pushState", 0, { view: "play", moves: "", case: "", ...to }, { line: { p: "", moves: "" }, ...changes });

/**
 * Adds a move to the game.
 * @param {string} moves all of them
 * @param {Partial<State>} changes
 */
export const advance = (moves, changes) => enter("pushState", depth() + 1, { moves }, { waiting: state.waiting, playing: state.playing, ...changes });

/**
 * Goes back to an earlier place, by the history as far as that reaches.
 * @param {number} steps
 * @param {Partial<Place>} to
 */
export function retreat(steps, to) {
  const replace = () => enter("replaceState", 0, to, { waiting: state.waiting });
  const entries = Math.min(steps, depth(), history.length - 1);
  if (entries === 0) return replace();
  clearTimeout(returning?.timer);
  returning = { to, timer: setTimeout(() => isReturning() && replace(), patience) };
  update({ errand: returning });
  history.go(-entries);
}

/**
 * Shows another view. All but play share one entry, on top of the game's.
 * @param {string} view
 */
export function visit(view) {
  if (view === state.place.view) return;
  if (view === "play") return isReturning() ? undefined : retreat(1, { view });
  if (state.place.view === "play") enter("pushState", 1, { view });
  else enter("replaceState", depth(), { view });
}

/**
 * Changes a setting, which is no step.
 * @param {Partial<Place>} to
 */
export function adjust(to) {
  const place = { ...state.place, ...to };
  history.replaceState(history.state, "", formatAddress(place));
  forgetFailures();
  // What an errand of another view would fetch is no longer what is chosen.
  update({ place, remark: null, errand: place.view === "play" ? state.errand : null });
}

/** Follows Back or Forward. The settings stay, and so do a game's hidden values. */
export function arrive() {
  const { view, p, moves, values, case: number } = parseAddress(location.search);
  const found = { ...state.place, view, p, moves, case: number, values: p === state.place.p ? state.place.values : values };
  const place = isReturning() ? { ...state.place, ...returning?.to } : found;
  const address = formatAddress(place);
  if (address !== formatAddress(parseAddress(location.search))) {
    history.replaceState({ depth: address === formatAddress(found) ? depth() : 0 }, "", address);
  }
  show(place, { waiting: isReturning() ? state.waiting : [] });
}

/** Reads the address of a page that has just been loaded, which Back can also bring about. */
export function load() {
  const [loading] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (loading?.type === "back_forward" && history.state && state.place !== home) arrive();
  else show(parseAddress(location.search), {});
}

/**
 * Acts on a reply, unless the user has moved on by the time that it comes. A failure
 * changes nothing but the message.
 * @template T
 * @param {Promise<T>} reply
 * @param {(value: T) => void} act
 */
export function errand(reply, act) {
  const mine = {};
  update({ errand: mine });
  reply.then(
    (value) => state.errand === mine && act(value),
    (failure) => {
      if (!(failure instanceof Failure)) throw failure;
      const text = failure.command ? `${failure.message} Run: ${failure.command}` : failure.message;
      if (state.errand === mine) update({ errand: null, waiting: [], playing: false, remark: { text, alarm: true } });
    },
  );
}

export function retry() {
  forgetFailures();
  update({ remark: null });
}
