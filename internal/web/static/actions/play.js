// What a player can do.

import { askGame, forgetFailures, whenReady } from "../answers.js";
import { nameMove, parse, smallest } from "../notation.js";
import { state, update } from "../state.js";
import { errand } from "./errand.js";
import { proceed } from "./history.js";

/** @import {Game} from "../api.js" */
/** @import {Remark} from "../state.js" */

/** The time between the moves of the best line, in milliseconds. */
const beat = 520;
/** @type {number | undefined} */
let beatTimer;

function isBusy() {
  const { value, work } = askGame();
  return Boolean(state.errand || (work && !value));
}

/** @type {(game: Game, piece: number) => boolean} */
const has = (game, piece) => parse(game.position).pieces.has(piece);

/** @param {Game} game */
export const isOver = (game) => parse(game.position).pieces.size === 0;

/** @param {Game} game */
export const chosenPiece = (game) => (has(game, state.chosen) ? state.chosen : smallest(parse(game.position)));

/** @param {Game} game Returns the move that Redo would make, or "". */
export function undone(game) {
  const { p, moves } = state.line;
  const made = game.played.join("");
  return p === state.place.p && moves.startsWith(made) ? moves.slice(made.length, made.length + 2) : "";
}

export const isPlaying = () => state.playing.length > 0;

export function pause() {
  if (isPlaying()) update({ playing: [], errand: null });
}

/**
 * Acts on the game as it stands when the actions before this one are done.
 * @param {(game: Game) => void} action
 */
function inTurn(action) {
  pause();
  const act = () => {
    const game = askGame().value;
    if (game) action(game);
  };
  if (isBusy() || state.waiting.length > 0) update({ waiting: [...state.waiting, act] });
  else act();
}

/** Takes the next action that has waited, once it can. */
export function resume() {
  queueMicrotask(() => {
    if (state.waiting.length === 0 || isBusy()) return;
    const [act, ...waiting] = state.waiting;
    update({ waiting });
    act();
  });
}

/**
 * Fetches the game of other moves before anything changes, so that a failure loses nothing.
 * @param {string} moves
 * @param {() => void} act
 */
function reach(moves, act) {
  forgetFailures();
  errand(() => whenReady(askGame({ p: state.place.p, moves })), act);
}

/**
 * @param {Game} game
 * @param {string} move a legal one
 */
function make(game, move) {
  const moves = game.played.join("") + move;
  const line = undone(game) === move ? state.line : { p: state.place.p, moves };
  reach(moves, () => {
    proceed({ moves, watched: isPlaying() ? "yes" : state.place.watched }, { step: "move", line, playing: state.playing.slice(1) });
    if (isPlaying()) beatTimer = setTimeout(followLine, beat);
  });
}

/**
 * Has the arrow keys move a piece. If another has the focus, that follows.
 * @param {number} piece
 * @param {Remark | null} remark
 */
function pick(piece, remark = state.remark) {
  update({ chosen: piece, remark });
  if (state.waiting.length > 0 || !document.activeElement?.matches("[data-piece]")) return;
  /** @type {HTMLElement | null} */ (document.querySelector(`[data-piece="${piece}"]`))?.focus();
}

/**
 * @param {Game} game
 * @param {string} move
 */
function attempt(game, move) {
  const piece = Number(move[0]);
  if (!has(game, piece)) return;
  const blocker = game.blocked[move];
  const text = blocker ? `Blocked by piece ${blocker}: piece ${piece} would share an edge with it.` : `Piece ${piece} is at the edge of the board.`;
  if (!game.legal.includes(move)) return pick(piece, { text, blocker, alarm: true });
  pick(piece);
  make(game, move);
}

/** @param {string} move as in "2R" */
export const play = (move) => inTurn((game) => attempt(game, move));

/** @param {string} direction */
export const slide = (direction) => inTurn((game) => isOver(game) || attempt(game, chosenPiece(game) + direction));

/** @param {number} piece */
export const choose = (piece) => inTurn((game) => has(game, piece) && pick(piece));

/** @param {"undo" | "restart"} step */
function takeBack(step) {
  inTurn((game) => {
    if (game.played.length === 0) return;
    const moves = step === "undo" ? game.played.slice(0, -1).join("") : "";
    const line = undone(game) ? state.line : { p: state.place.p, moves: game.played.join("") };
    reach(moves, () => proceed({ moves, watched: moves ? state.place.watched : "no" }, { step, line }));
  });
}

export const undo = () => takeBack("undo");
export const restart = () => takeBack("restart");
export const redo = () => inTurn((game) => undone(game) && attempt(game, undone(game)));

export function hint() {
  inTurn(({ values }) => {
    if (!values?.after) return update({ remark: { text: "There is no hint until the search has ended." } });
    const move = values.line?.[0];
    if (move) pick(Number(move[0]), { text: `Hint: move ${nameMove(move)}.`, hint: move });
  });
}

function followLine() {
  const game = isPlaying() && askGame().value;
  if (game) make(game, state.playing[0]);
}

/** Plays the best line, or pauses it. */
export function toggleLine() {
  if (isPlaying() || state.waiting.length > 0) return pause();
  inTurn(({ values }) => {
    clearTimeout(beatTimer);
    update({ playing: values?.line ?? [] });
    followLine();
  });
}
