// Dealing puzzles: one at a time to play, or a sheet of them to print.

import { randomSeed } from "../address.js";
import { ask, cancelAnswers, forgetFailures, whenReady } from "../answers.js";
import { request } from "../api.js";
import { state, update } from "../state.js";
import { errand } from "./errand.js";
import { begin } from "./history.js";

/** @import {Work} from "../api.js" */

const mostSeen = 500;

/** The size and pieces that are chosen, as parameters. */
export const chosenShape = () => ({ size: state.place.size, pieces: state.place.pieces });

/** @param {string} level Names the starts of a level, of the chosen size and pieces. */
const roundOf = (level) => `${state.place.size} ${state.place.pieces} ${level}`;

/**
 * @param {string} p
 * @param {string} level
 */
export const beginPuzzle = (p, level = state.place.level) =>
  begin({ p, level, values: "off" }, { seen: [...state.seen.slice(1 - mostSeen), { p, round: roundOf(level) }] });

/** @param {Work} work */
async function deal(work) {
  /** @param {{p: string}[]} seen */
  const dealAllBut = (seen) => request(work, "deal", { ...chosenShape(), level: state.place.level, seed: randomSeed() }, seen.map(({ p }) => p).join("\n"));
  const dealt = await dealAllBut(state.seen);
  if (dealt.puzzles.length > 0) return dealt;
  // All of the level have been seen, so its round begins again.
  const last = state.seen.slice(-1);
  update({ seen: state.seen.filter(({ round }) => round !== roundOf(dealt.level)) });
  return dealAllBut(last);
}

export function nextPuzzle() {
  if (state.place.view === "play") cancelAnswers(); // the deal would have to wait for their search
  update({ waiting: [], playing: [], wish: null });
  errand(deal, ({ puzzles, level }) => beginPuzzle(puzzles[0].position, level));
}

export function askSheet() {
  const { level, count, seed } = state.place;
  return ask("deal", { ...chosenShape(), level, count, seed }, "");
}

/** Prints the sheet when it has come, since the click itself may have changed it. */
export function printSheet() {
  forgetFailures();
  errand(
    () => whenReady(askSheet()),
    () => {
      update({ errand: null });
      print();
    },
  );
}
