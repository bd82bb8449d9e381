// What the board in play, the one being set up and the pictures of boards have in common.

import { classes, h } from "../markup.js";
import { cellsOf, describe, parse, same, smallest } from "../notation.js";

/** @import {Attributes, Child} from "../markup.js" */
/** @import {Cell, Layout} from "../notation.js" */
/** @import {Drag} from "../state.js" */

/** @param {Cell} cell */
export const on = (cell) => ({ "--row": cell.row, "--column": cell.column });

/** @type {(layout: Layout, cell: Cell) => Attributes} */
export const cellAt = (layout, cell) => ({ class: classes("cell", same(cell, layout.exit) && "exit"), ...on(cell) });

/** @type {(layout: Layout, cell: Cell) => string | false} The class of whatever shares the exit with its word. */
export const onExit = (layout, cell) => same(cell, layout.exit) && "on-exit";

/** @param {Layout} layout */
export const cells = (layout) => cellsOf(layout.size).map((cell) => h("span", cellAt(layout, cell)));

/** @type {(piece: number, cell: Cell, drag: Drag | null) => Attributes} Where a piece is drawn, which is under the pointer while it is held. */
export const pieceOn = (piece, { row, column }, drag) => on(drag?.piece === piece ? { row: row + drag.rows, column: column + drag.columns } : { row, column });

/** @type {(layout: Layout, chosen?: number, drag?: Drag | null) => Child} Pieces that are only to be looked at. */
export const stillPieces = (layout, chosen, drag = null) =>
  [...layout.pieces].map(([label, cell]) => {
    const kind = classes("piece", onExit(layout, cell), label === smallest(layout) && "next", label === chosen && "chosen", label === drag?.piece && "held");
    return h("span", { key: label, class: kind, "aria-hidden": true, ...pieceOn(label, cell, drag) }, String(label));
  });

/** @type {(position: string, attributes?: Attributes) => Child} */
export function picture(position, attributes = { class: "board small" }) {
  const layout = parse(position);
  return h("span", { role: "img", "aria-label": describe(layout), "--size": layout.size, ...attributes }, cells(layout), stillPieces(layout));
}
