// All that the page knows, but for the API's answers.

import { home } from "./address.js";

/** @import {Place} from "./address.js" */
/** @import {Reading, Work} from "./api.js" */
/** @import {Cell} from "./notation.js" */
/** @typedef {{piece: number, rows: number, columns: number}} Drag How far a piece is held from its cell. */
/**
 * @typedef {object} Remark A word on the last action. It goes when the place changes.
 * @property {string} text
 * @property {boolean} [alarm]
 * @property {string} [hint] a move to point out
 * @property {number} [blocker] a piece to point out
 * @property {"paste"} [card] where it belongs, if not with the view's board
 */
/**
 * @typedef {object} Fault The line of pasted text at which reading stopped.
 * @property {number} line from 1
 * @property {number} start its offset in the text
 * @property {string} text
 * @property {string} [before] the line above
 * @property {string} [after] the line below
 * @property {string} quoted what the error quotes of it, if anything
 * @property {number} column where that first is. The fault is no earlier.
 */
/**
 * @typedef {object} Trail A game with the moves that were undone.
 * @property {string} p
 * @property {string} moves
 * @property {number[]} watched the places of those that the best line made, from 0
 */
/**
 * @typedef {object} State
 * @property {Place} place what the address holds, and what the other views had when they were left
 * @property {boolean} hidesValues whether the player last switched them off, which Back respects
 * @property {Work | null} errand that of the action that is waiting for a reply. It stops when it is replaced.
 * @property {(() => void)[]} waiting actions that were taken ahead of that reply
 * @property {"hint" | "line" | null} wish what was asked for ahead of the search that will tell it
 * @property {string} stopped the start of the game whose search was cancelled
 * @property {Remark | null} remark
 * @property {"move" | "undo" | "restart" | null} step the one that has just led to this place
 * @property {number} chosen the piece that the arrow keys move
 * @property {Drag | null} drag
 * @property {string[]} playing the rest of the best line, while it plays
 * @property {Trail} trail
 * @property {{p: string, round: string}[]} seen the puzzles that have been dealt, each with its size, pieces and level
 * @property {string} pasted
 * @property {(Reading & {fault?: Fault}) | null} reading what pasted holds, once it is read
 * @property {string[]} drafts each step of the board being set up
 * @property {string} tool what a cell of that board is given: "exit", "erase", a number, or "" for the first unused one
 * @property {Cell} cursor the cell of that board that the keys act on
 * @property {boolean} offersVersion whether a reload would give a new version, and the user has not put that off
 */

/** @type {(keyof State)[]} What outlives a reload. */
const kept = ["place", "hidesValues", "trail", "seen", "pasted", "reading", "drafts"];

/** @type {(name: string) => string} */
const storageKey = (name) => `exitgrid:${location.pathname}:${name}`;

/** @type {State} */
const current = {
  place: home,
  hidesValues: false,
  errand: null,
  waiting: [],
  wish: null,
  stopped: "",
  remark: null,
  step: null,
  chosen: 0,
  drag: null,
  playing: [],
  trail: { p: "", moves: "", watched: [] },
  seen: [],
  pasted: "",
  reading: null,
  drafts: [],
  tool: "",
  cursor: { row: 1, column: 1 },
  offersVersion: false,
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
  const { errand } = current;
  Object.assign(current, changes);
  if (errand !== current.errand) errand?.abort();
  for (const name of kept.filter((n) => n in changes)) {
    withStorage((storage) => {
      storage.removeItem(storageKey(name)); // so that a failure leaves nothing stale
      storage.setItem(storageKey(name), JSON.stringify(current[name]));
    });
  }
  for (const watcher of watchers) watcher();
}
