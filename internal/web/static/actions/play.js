// What a player can do.

import { askGame, whenReady } from "../answers.js";
import { nameMove, parse, same, smallest } from "../notation.js";
import { state, update } from "../state.js";
import { errand } from "./errand.js";
import { proceed } from "./history.js";

/** @import {Game} from "../api.js" */
/** @import {Cell} from "../notation.js" */
/** @import {Remark, State, Trail} from "../state.js" */

/** The time between the moves of the best line, in milliseconds. */
const beat = 520;
/** @type {number | undefined} */
let beatTimer;

function isBusy() {
  const { value, work } = askGame();
  return !isPlaying() && Boolean(state.errand || (work && !value));
}

/** @type {(game: Game, piece: number) => boolean} */
const has = (game, piece) => parse(game.position).pieces.has(piece);

/** @param {Game} game */
export const isOver = (game) => parse(game.position).pieces.size === 0;

/** @param {Game} game */
export const chosenPiece = (game) => (has(game, state.chosen) ? state.chosen : smallest(parse(game.position)));

/**
 * Returns the game's trail. Of a game that came by a link, only the address is known.
 * @param {Game} game
 * @returns {Trail}
 */
function trailOf({ played }) {
  const [{ trail, place }, moves] = [state, played.join("")];
  if (trail.p === place.p && trail.moves.startsWith(moves) && watchedIn(trail, moves) === place.watched) return trail;
  return { p: place.p, moves, watched: place.watched === "yes" ? [...played.keys()] : [] };
}

/** @type {(trail: Trail, moves: string) => string} Says whether the best line made any of a trail's first moves. */
const watchedIn = (trail, moves) => (trail.watched.some((i) => 2 * i < moves.length) ? "yes" : "no");

/** @param {Game} game Returns the move that Redo would make, or "". */
export const undone = (game) => trailOf(game).moves.slice(2 * game.played.length, 2 * game.played.length + 2);

export const isPlaying = () => state.playing.length > 0;

export function pause() {
  if (isPlaying()) update({ playing: [], errand: null });
}

/**
 * Acts on the game as it stands when the actions before this one are done, so that a slow reply
 * changes no outcome. Any action pauses the best line, and is told whether it did.
 * @param {(game: Game, wasPlaying: boolean) => void} action
 */
function inTurn(action) {
  const act = () => {
    const [game, wasPlaying] = [askGame().value, isPlaying()];
    pause();
    if (game) action(game, wasPlaying);
  };
  if (isBusy() || state.waiting.length > 0) update({ waiting: [...state.waiting, act] });
  else act();
}

/** Takes the next action that has waited, or grants a wish, once it can. */
export function resume() {
  queueMicrotask(() => {
    const [act, ...waiting] = state.waiting;
    if (act && !isBusy()) {
      update({ waiting });
      act();
    } else if (state.wish && !isBusy()) grant();
  });
}

/**
 * Goes to another position of a trail. It is fetched before anything changes, so that a failure loses nothing.
 * @param {string} moves
 * @param {Trail} trail
 * @param {() => Partial<State>} changes
 */
function reach(moves, trail, changes) {
  errand(
    () => whenReady(askGame({ p: state.place.p, moves })),
    () => {
      proceed({ moves, watched: watchedIn(trail, moves) }, { trail, ...changes() });
      if (isPlaying()) beatTimer = setTimeout(followLine, beat);
    },
  );
}

/**
 * @param {Game} game
 * @param {string} move a legal one
 * @param {boolean} isWatched whether it is the best line's
 */
function make(game, move, isWatched) {
  const [moves, at, old] = [game.played.join("") + move, game.played.length, trailOf(game)];
  const retraces = undone(game) === move;
  const others = old.watched.filter((i) => i < at || (retraces && i > at));
  const trail = { p: old.p, moves: retraces ? old.moves : moves, watched: isWatched ? [...others, at] : others };
  // Another piece may have been taken up while the reply was on its way.
  reach(moves, trail, () => ({ step: "move", playing: state.playing.slice(1), drag: state.drag?.piece === Number(move[0]) ? null : state.drag }));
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
 * @param {boolean} isWatched
 */
function attempt(game, move, isWatched = false) {
  const piece = Number(move[0]);
  if (!has(game, piece)) return;
  const blocker = game.blocked[move];
  const text = blocker ? `Blocked by piece ${blocker}: piece ${piece} would share an edge with it.` : `Piece ${piece} is at the edge of the board.`;
  if (!game.legal.includes(move)) return pick(piece, { text, blocker, alarm: true });
  pick(piece);
  make(game, move, isWatched);
}

/** @param {string} move as in "2R" */
export const play = (move) => inTurn((game) => attempt(game, move));

/**
 * Makes a move that was aimed at the board as it was drawn, unless the piece has left that cell since.
 * @param {string} move
 * @param {Cell} from
 */
export function playFrom(move, from) {
  inTurn((game) => {
    const cell = parse(game.position).pieces.get(Number(move[0]));
    if (cell && same(cell, from)) attempt(game, move);
  });
}

/** @param {string} direction */
export const slide = (direction) => inTurn((game) => isOver(game) || attempt(game, chosenPiece(game) + direction));

/** @param {number} piece */
export const choose = (piece) => inTurn((game) => has(game, piece) && pick(piece));

/** @param {"undo" | "restart"} step */
function takeBack(step) {
  inTurn((game) => {
    if (game.played.length === 0) return;
    const moves = step === "undo" ? game.played.slice(0, -1).join("") : "";
    reach(moves, trailOf(game), () => ({ step }));
  });
}

export const undo = () => takeBack("undo");
export const restart = () => takeBack("restart");
export const redo = () => inTurn((game) => undone(game) && attempt(game, undone(game), trailOf(game).watched.includes(game.played.length)));

export const hint = () => inTurn(() => update({ wish: "hint", remark: null }));

/** Plays the best line, or pauses it. */
export const toggleLine = () => inTurn((_, wasPlaying) => wasPlaying || update({ wish: state.wish === "line" ? null : "line", remark: null }));

/** Gives the hint or starts the line that is wished for, if the best line is known by now. */
function grant() {
  const [{ wish }, values] = [state, askGame().value?.values];
  if (!values?.after) return;
  const line = values.line ?? [];
  update({ wish: null, playing: wish === "line" ? line : [] });
  if (wish === "hint" && line[0]) pick(Number(line[0][0]), { text: `Hint: move ${nameMove(line[0])}.`, hint: line[0] });
  clearTimeout(beatTimer);
  followLine();
}

function followLine() {
  const game = isPlaying() && askGame().value;
  if (game) make(game, state.playing[0], true);
}
