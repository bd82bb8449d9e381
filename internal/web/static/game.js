// The game in progress. It is kept in the browser's history, so Back and reload work.

import { analyse, validate } from "./api.js";
import { drawBoard } from "./board.js";
import { act, counted, find, say } from "./dom.js";
import { nameMove, parse } from "./notation.js";
import { drawPanel } from "./panel.js";

/** @import {Analysis} from "./api.js" */
/**
 * @typedef {object} Game
 * @property {string[]} trail every position from the start, with those that were undone
 * @property {number} made the place in trail of the one shown
 * @property {number} par the distance of the start
 */

const sample = "x2o/ooo/oo1";
const beat = 480;
const values = find("values", HTMLInputElement);

/** @type {Game} */
let game = { trail: [], made: 0, par: 0 };
/** @type {Analysis} */
let analysis = { position: sample, distance: 0, moves: [], options: [], blocked: [] };
let chosen = 0;
/** @type {number | undefined} the timer of the best line, while it plays */
let playing;

export const position = () => analysis.position;
export const chosenPiece = () => chosen;

/** @param {{hint?: string, blocker?: number}} marks */
export function draw(marks = {}) {
  const { pieces } = parse(analysis.position);
  if (!pieces.has(chosen)) [chosen] = pieces.keys();
  const view = { analysis, values: values.checked, chosen, ...marks };
  drawBoard(view);
  drawPanel(view, { made: game.made, par: game.par, canRedo: game.made + 1 < game.trail.length, playing: playing !== undefined });
}

/**
 * @param {Game} next
 * @param {"pushState" | "replaceState"} record
 */
async function show(next, record = "pushState") {
  const entry = history.state;
  const found = await analyse(next.trail[next.made]);
  if (history.state !== entry) return; // Back was pressed meanwhile, and its entry must stand
  analysis = found;
  game = next.made === 0 ? { ...next, par: analysis.distance } : next;
  history[record](game, "", `?p=${analysis.position}`);
  document.title = `${analysis.position} · exitgrid`;
  if (analysis.distance <= 0) pause();
  draw();
}

/** @param {string} what just happened */
function report(what) {
  const { made, par } = game;
  if (analysis.distance < 0) say(`${what} No sequence of moves wins from here.`);
  else if (analysis.distance > 0) say(values.checked ? `${what} ${counted(analysis.distance, "move")} to go.` : what);
  else if (made === par) say(`Solved in ${counted(made, "move")}. There is no better way!`);
  else say(`Solved in ${counted(made, "move")}, but there is a better way: ${par}. Restart and find it?`);
}

const reportProgress = () => report(game.made > 0 ? `After ${counted(game.made, "move")}.` : `Piece ${parse(analysis.position).pieces.keys().next().value} leaves first.`);

function pause() {
  clearTimeout(playing);
  playing = undefined;
}

/**
 * @param {string} from a valid position
 * @param {"pushState" | "replaceState"} [record]
 */
export async function start(from, record) {
  pause();
  chosen = 0;
  await show({ trail: [from], made: 0, par: 0 }, record);
  reportProgress();
}

/** Shows what the history or the address holds. */
export async function restore() {
  pause();
  try {
    if (history.state?.trail) {
      await show(history.state, "replaceState");
      reportProgress();
    } else {
      await start(await validate(new URLSearchParams(location.search).get("p") ?? sample), "replaceState");
    }
  } catch (error) {
    if (game.trail.length === 0) await start(sample, "replaceState").catch(() => {});
    throw error;
  }
}

/** @param {number} piece */
export function choose(piece) {
  if (!parse(analysis.position).pieces.has(piece)) return;
  chosen = piece;
  draw();
}

/**
 * @param {string} move
 * @param {"pushState" | "replaceState"} [record]
 */
async function attempt(move, record) {
  chosen = Number(move[0]);
  const option = analysis.options.find((o) => o.move === move);
  if (!option) {
    const blocker = analysis.blocked.find((b) => b.move === move)?.by;
    draw({ blocker });
    say(blocker ? `Blocked by piece ${blocker}: piece ${chosen} would share an edge with it.` : `Piece ${chosen} is at the edge of the board.`, { alarm: true });
    return;
  }
  const wasted = values.checked && option.distance > analysis.distance;
  const left = !parse(option.position).pieces.has(chosen);
  await show({ ...game, trail: [...game.trail.slice(0, game.made + 1), option.position], made: game.made + 1 }, record);
  report(left ? `Piece ${move[0]} is out.` : `Moved ${nameMove(move)}${wasted ? ", which wastes 2 moves" : ""}.`);
}

/** @param {string} move as in "2R" */
export async function play(move) {
  pause();
  if (analysis.distance !== 0) await attempt(move);
}

/** @param {number} steps back if negative */
export async function travel(steps) {
  pause();
  const made = Math.max(Math.min(game.made + steps, game.trail.length - 1), 0);
  if (made === game.made) return draw();
  await show({ ...game, made });
  reportProgress();
}

export function hint() {
  const [move] = analysis.moves;
  if (!move) return;
  pause();
  chosen = Number(move[0]);
  draw({ hint: move });
  say(`Hint: move ${nameMove(move)}.`);
}

export function stop() {
  pause();
  draw();
}

/** Plays the best line or pauses it. The whole line is one step of the history. */
export async function autoplay() {
  if (playing !== undefined || analysis.moves.length === 0) return stop();
  /** @param {"pushState" | "replaceState"} record */
  const next = async (record) => {
    const timer = setTimeout(() => act(() => playing === timer && next("replaceState")), beat);
    playing = timer;
    await attempt(analysis.moves[0], record).catch((error) => {
      stop();
      throw error;
    });
  };
  await next("pushState");
}
