// All that the page knows.

import { home } from "./address.js";

/** @import {Place} from "./address.js" */
/** @import {Answer, Reading} from "./api.js" */
/** @import {Cell} from "./notation.js" */
/**
 * @typedef {object} Remark A word on the last action. It goes when the place changes.
 * @property {string} text
 * @property {boolean} [alarm]
 * @property {string} [hint] a move to point out
 * @property {number} [blocker] a piece to point out
 */
/**
 * @typedef {object} State
 * @property {Place} place always the same as the address
 * @property {Map<string, Answer<unknown>>} answers what the API has been asked, by route and parameters
 * @property {object | null} errand stands for the action that is waiting for a reply, if any
 * @property {(() => void)[]} waiting actions that were typed ahead of that reply
 * @property {Remark | null} remark
 * @property {number} chosen the piece that the arrow keys move
 * @property {{piece: number, rows: number, columns: number} | null} drag how far a piece is held from its cell
 * @property {boolean} playing whether the best line is
 * @property {{p: string, moves: string}} line the game with the moves that were undone
 * @property {string} pasted
 * @property {(Reading & {excerpt: string[]}) | null} reading what was last read of pasted, with the lines round a fault
 * @property {string[]} drafts each step of the board being set up
 * @property {string} tool what a cell of that board is given: "exit", "erase", a number, or "" for the first unused one
 * @property {Cell} cursor the one cell of that board that the Tab key stops at
 */

/** @type {(keyof State)[]} What outlives a reload. */
const kept = ["place", "line", "pasted", "reading", "drafts"];

/** @type {(name: string) => string} */
const storageKey = (name) => `exitgrid:${location.pathname}:${name}`;

/** @type {State} */
const current = {
  place: home,
  answers: new Map(),
  errand: null,
  waiting: [],
  remark: null,
  chosen: 0,
  drag: null,
  playing: false,
  line: { p: "", moves: "" },
  pasted: "",
  reading: null,
  drafts: [],
  tool: "",
  cursor: { row: 1, column: 1 },
};

/** @type {Readonly<State>} */
export const state = current;

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // Storage may be full or forbidden. Then only a reload is the poorer.
  }
}

for (const name of kept) {
  withStorage((storage) => Object.assign(current, { [name]: JSON.parse(storage.getItem(storageKey(name)) ?? "null") ?? current[name] }));
}

/** @type {(() => void)[]} */
const watchers = [];

/** @param {() => void} watcher is called after every change */
export const watch = (watcher) => watchers.push(watcher);

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(current, changes);
  for (const name of kept.filter((n) => n in changes)) {
    withStorage((storage) => {
      storage.removeItem(storageKey(name)); // so that a failure leaves nothing stale
      storage.setItem(storageKey(name), JSON.stringify(current[name]));
    });
  }
  for (const watcher of watchers) watcher();
}
