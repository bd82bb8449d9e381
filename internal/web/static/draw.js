// What the board in play, the one being set up and the gallery's have in common.

import { make } from "./dom.js";
import { cellsOf, same } from "./notation.js";

/** @import {Cell, Layout} from "./notation.js" */

/**
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Cell} cell
 */
export function place(element, cell) {
  element.style.setProperty("--row", String(cell.row));
  element.style.setProperty("--column", String(cell.column));
  return element;
}

/**
 * Empties a board and lays its cells.
 * @param {HTMLElement} board
 * @param {Layout} layout
 * @param {(cell: Cell) => HTMLElement} makeCell
 */
export function drawCells(board, layout, makeCell = () => make("span", {})) {
  board.style.setProperty("--size", String(layout.size));
  board.replaceChildren(
    ...cellsOf(layout.size).map((cell) => {
      const element = place(makeCell(cell), cell);
      element.className = same(cell, layout.exit) ? "cell exit" : "cell";
      return element;
    }),
  );
}

/**
 * Adds pieces that are only to be looked at.
 * @param {HTMLElement} board
 * @param {Layout} layout
 */
export function drawPieces(board, layout) {
  const next = Math.min(...layout.pieces.keys());
  for (const [label, cell] of layout.pieces) {
    board.append(place(make("span", { class: label === next ? "piece next" : "piece", "aria-hidden": "true" }, String(label)), cell));
  }
}
