// The only code that changes the place, which it does together with the address. A new
// board or view is a new entry of the browser's history; all else replaces the entry.

import { complete, formatAddress, home, parseAddress } from "../address.js";
import { state, update } from "../state.js";

/** @import {Place} from "../address.js" */
/** @import {State} from "../state.js" */
/** @typedef {"pushState" | "replaceState"} Method */

/** @type {number | undefined} */
let addressTimer;

/** @param {Method} method A browser refuses many changes in a short time, so one that fails is made later. */
function writeAddress(method) {
  const { href } = new URL(formatAddress(state.place), location.href);
  try {
    history[method](null, "", href);
  } catch {
    // Some browsers throw, and others ignore the call.
  }
  clearTimeout(addressTimer);
  if (location.href !== href) addressTimer = setTimeout(writeAddress, 1000, method);
}

/**
 * @param {Method} method
 * @param {Partial<Place>} to
 * @param {Partial<State>} changes
 */
function change(method, to, changes) {
  update({ place: complete({ ...state.place, ...to }), remark: null, ...changes });
  writeAddress(method);
}

/** @type {Partial<State>} What belongs to one position, and ends with it. */
const passing = { errand: null, waiting: [], playing: [], wish: null, drag: null, step: null };

/**
 * Starts a game.
 * @param {Partial<Place>} to
 * @param {Partial<State>} changes
 */
export const begin = (to, changes = {}) =>
  change("pushState", { view: "play", moves: "", watched: "no", case: "", ...to }, { ...passing, chosen: 0, trail: { p: "", moves: "", watched: [] }, ...changes });

/**
 * Goes to another position of the same game.
 * @param {Partial<Place>} to
 * @param {Partial<State>} changes
 */
export const proceed = (to, changes) => change("replaceState", to, { ...passing, waiting: state.waiting, ...changes });

/**
 * Shows another view.
 * @param {Partial<Place>} to
 * @param {Partial<State>} changes
 */
export const visit = (to, changes = {}) => change(to.view === state.place.view ? "replaceState" : "pushState", to, { ...passing, ...changes });

/**
 * Changes a setting. Outside play, what an errand would fetch is then no longer what is chosen.
 * Each setting of a sheet makes another sheet, and Back must find the earlier one.
 * @param {Partial<Place>} to
 * @param {Partial<State>} changes
 */
export const adjust = (to, changes = {}) =>
  change(state.place.view === "sheet" ? "pushState" : "replaceState", to, { errand: state.place.view === "play" ? state.errand : null, ...changes });

/** @param {boolean} shown */
export const showValues = (shown) => adjust({ values: shown ? "on" : "off" }, { hidesValues: !shown });

/** Follows Back or Forward, which neither reveals hidden values nor changes what Next puzzle deals. */
export function arrive() {
  const { place } = parseAddress(location.search, state.place);
  const { size, pieces, level } = place.view === "play" ? state.place : place;
  change("replaceState", { ...place, size, pieces, level, values: state.hidesValues ? "off" : place.values }, { ...passing, chosen: 0 });
}

/**
 * Goes where a link leads, and says what of it could not be used.
 * @param {string} search
 * @param {Method} method
 */
export function follow(search, method = "pushState") {
  const { place, faults } = parseAddress(search, state.place);
  change(method, place, { ...passing, chosen: 0, remark: faults.length > 0 ? { text: faults.join(" "), alarm: true } : null });
}

/** Reads the address of a page that has just been loaded, which Back can also bring about. */
export function load() {
  const [loading] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (loading?.type === "back_forward" && state.place !== home) arrive();
  else follow(location.search, "replaceState");
}
