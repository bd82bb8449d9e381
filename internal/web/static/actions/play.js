// What a player can do.

import { askGame, chosenTables, forgetFailures, isPending, request } from "../api.js";
import { nameMove, parse, smallest } from "../notation.js";
import { state, update } from "../state.js";
import { advance, begin, errand, retreat } from "./history.js";

/** @import {Game} from "../api.js" */

/** The time between the moves of the best line, in milliseconds. */
const beat = 520;
/** @type {number | undefined} */
let beatTimer;

const isBusy = () => state.errand !== null || isPending(askGame());

/** @param {Game} game */
export const written = (game) => game.played.map(({ move }) => move).join("");

/** @param {Game} game */
export function chosenPiece(game) {
  const layout = parse(game.now.position);
  return layout.pieces.has(state.chosen) ? state.chosen : smallest(layout);
}

/** @param {Game} game Returns the move that Redo would make, or "". */
export function undone(game) {
  const { p, moves } = state.line;
  const made = written(game);
  return p === state.place.p && moves.startsWith(made) ? moves.slice(made.length, made.length + 2) : "";
}

export function pause() {
  if (state.playing) update({ playing: false, errand: null });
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
 * @param {(game: Game) => void} act
 */
function reach(moves, act) {
  forgetFailures();
  const answer = askGame(moves);
  errand(answer.settled.then(() => answer.value ?? Promise.reject(answer.failure)), act);
}

/**
 * @param {Game} game
 * @param {string} move a legal one
 */
function make(game, move) {
  const moves = written(game) + move;
  const line = undone(game) === move ? state.line : { p: state.place.p, moves };
  reach(moves, ({ now }) => {
    const playing = state.playing && now.distance > 0;
    advance(moves, { line, playing });
    if (playing) beatTimer = setTimeout(followLine, beat);
  });
}

/**
 * @param {Game} game
 * @param {string} move
 */
function attempt(game, move) {
  const piece = Number(move[0]);
  if (!parse(game.now.position).pieces.has(piece)) return;
  const blocker = game.now.blocked.find((b) => b.move === move)?.by;
  const text = blocker ? `Blocked by piece ${blocker}: piece ${piece} would share an edge with it.` : `Piece ${piece} is at the edge of the board.`;
  const legal = game.now.options.some((option) => option.move === move);
  update({ chosen: piece, remark: legal ? state.remark : { text, blocker, alarm: true } });
  if (legal) make(game, move);
}

/**
 * Makes moves that were pointed at. They are of the board as it was seen, so they cannot wait for another.
 * @param {...string} moves each as in "2R"
 */
export function play(...moves) {
  pause();
  if (!isBusy()) for (const move of moves) inTurn((game) => attempt(game, move));
}

/** @param {string} direction */
export const slide = (direction) => inTurn((game) => game.now.distance !== 0 && attempt(game, chosenPiece(game) + direction));

/** @param {number} piece */
export const choose = (piece) => inTurn((game) => parse(game.now.position).pieces.has(piece) && update({ chosen: piece }));

/** @param {number} most how many moves */
function takeBack(most) {
  inTurn((game) => {
    const steps = Math.min(most, game.played.length);
    if (steps === 0) return;
    const moves = written(game).slice(0, -2 * steps);
    if (!undone(game)) update({ line: { p: state.place.p, moves: written(game) } });
    reach(moves, () => retreat(steps, { moves }));
  });
}

export const undo = () => takeBack(1);
export const restart = () => takeBack(Infinity);
export const redo = () => inTurn((game) => undone(game) && attempt(game, undone(game)));

export function hint() {
  inTurn(({ now }) => {
    const [move] = now.moves;
    if (move) update({ chosen: Number(move[0]), remark: { text: `Hint: move ${nameMove(move)}.`, hint: move } });
  });
}

function followLine() {
  const game = state.playing && askGame().value;
  if (game) make(game, game.now.moves[0]);
}

/** Plays the best line, or pauses it. */
export function toggleLine() {
  if (state.playing || state.waiting.length > 0) return pause();
  inTurn(({ now }) => {
    if (now.distance <= 0) return;
    clearTimeout(beatTimer);
    update({ playing: true });
    followLine();
  });
}

/** @param {string} p */
export const beginPuzzle = (p) => begin({ p, values: "off" });

export function nextPuzzle() {
  pause();
  update({ waiting: [] });
  errand(request("random", { ...chosenTables(), difficulty: state.place.level }), ({ position }) => beginPuzzle(position));
}
