// The board in play. Its pieces outlive a move, so that they slide.

import { byId, counted, make } from "./dom.js";
import { drawCells, place } from "./draw.js";
import { describe, directions, nameCell, nameMove, parse, same, step } from "./notation.js";

/** @import {Analysis, Option} from "./api.js" */
/** @import {Layout} from "./notation.js" */
/**
 * @typedef {object} View
 * @property {Analysis} analysis
 * @property {boolean} values whether to show them
 * @property {number} chosen the piece that the arrow keys move
 * @property {string} [hint] a move to point out
 * @property {number} [blocker] a piece to point out
 */

const board = byId("board");
/** @type {Map<number, HTMLElement>} */
const pieces = new Map();
/** @type {Layout | undefined} */
let drawn;

/**
 * Returns a legal move's value as it is shown and as it is spoken.
 * @param {Option} option
 * @param {View} view
 */
export function valueOf(option, { analysis, values }) {
  const best = values && option.distance === analysis.distance - 1;
  const left = option.distance < 0 ? "no win" : `${counted(option.distance, "move")} left`;
  return {
    best,
    shown: values ? `${option.distance < 0 ? "∞" : option.distance}${best ? "★" : ""}` : "",
    spoken: nameMove(option.move) + (values ? `, ${left}${best ? ", best" : ""}` : ""),
  };
}

/** @param {View} view */
export function drawBoard(view) {
  const layout = parse(view.analysis.position);
  const hadFocus = board.contains(document.activeElement);
  if (!drawn || drawn.size !== layout.size || !same(drawn.exit, layout.exit)) {
    drawCells(board, layout);
    pieces.clear();
  }
  drawn = layout;
  board.setAttribute("aria-label", describe(layout));
  board.classList.toggle("won", layout.pieces.size === 0);
  slidePieces(layout, view);
  drawMoves(layout, view);
  if (hadFocus && !board.contains(document.activeElement)) board.focus({ preventScroll: true });
}

/**
 * @param {Layout} layout
 * @param {View} view
 */
function slidePieces(layout, view) {
  const [next] = layout.pieces.keys();
  for (const label of layout.pieces.keys()) {
    if (!pieces.has(label)) pieces.set(label, board.appendChild(make("button", { type: "button", class: "piece", "data-piece": String(label) }, String(label))));
  }
  for (const [label, piece] of pieces) {
    const cell = layout.pieces.get(label);
    if (!cell && piece === document.activeElement) board.focus({ preventScroll: true });
    place(piece, cell ?? layout.exit).inert = !cell;
    piece.classList.toggle("gone", !cell);
    piece.classList.toggle("blocker", label === view.blocker);
    if (!cell) continue;
    piece.classList.toggle("next", label === next);
    piece.setAttribute("aria-pressed", String(label === view.chosen));
    piece.setAttribute("aria-label", `Piece ${label}, ${nameCell(cell)}${label === next ? ", next to leave" : ""}`);
  }
}

/**
 * Puts each legal move on the cell that it leads to, and the chosen piece's blocked ones too.
 * The list beside the board is the way to them by the Tab key.
 * @param {Layout} layout
 * @param {View} view
 */
function drawMoves(layout, view) {
  for (const old of board.querySelectorAll(".move")) old.remove();
  const exit = board.querySelector(".exit");
  exit?.classList.remove("covered");
  /** @type {(move: string, spoken: string, top: string, bottom: string) => HTMLElement} */
  const add = (move, spoken, top, bottom) => {
    const to = step(layout.pieces.get(Number(move[0])) ?? layout.exit, move[1]);
    if (same(to, layout.exit)) exit?.classList.add("covered");
    const attributes = { type: "button", class: "move", tabindex: "-1", "data-move": move, "aria-label": spoken, title: spoken };
    return board.appendChild(place(make("button", attributes, make("span", {}, top), make("span", {}, bottom)), to));
  };
  for (const option of view.analysis.options) {
    const { best, shown, spoken } = valueOf(option, view);
    const button = add(option.move, spoken, directions[option.move[1]].arrow, shown);
    button.classList.toggle("best", best);
    button.classList.toggle("hinted", option.move === view.hint);
  }
  for (const { move, by } of view.analysis.blocked) {
    if (Number(move[0]) === view.chosen) add(move, `${nameMove(move)}, blocked by piece ${by}`, "✕", `by ${by}`).classList.add("blocked");
  }
}
