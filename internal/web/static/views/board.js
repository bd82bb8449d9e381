// What the board in play, the one being set up and the pictures of boards have in common.

import { classes, h } from "../markup.js";
import { cellsOf, describe, parse, same, smallest } from "../notation.js";

/** @import {Attributes, Child} from "../markup.js" */
/** @import {Cell, Layout} from "../notation.js" */

/** @param {Cell} cell */
export const on = (cell) => ({ "--row": cell.row, "--column": cell.column });

/** @type {(layout: Layout, cell: Cell) => Attributes} */
export const cellAt = (layout, cell) => ({ class: classes("cell", same(cell, layout.exit) && "exit"), ...on(cell) });

/** @param {Layout} layout */
export const cells = (layout) => cellsOf(layout.size).map((cell) => h("span", cellAt(layout, cell)));

/** @type {(layout: Layout, held?: number) => Child} Pieces that are only to be looked at. */
export const stillPieces = (layout, held) =>
  [...layout.pieces].map(([label, cell]) =>
    h("span", { key: label, class: classes("piece", label === smallest(layout) && "next", label === held && "chosen"), "aria-hidden": true, ...on(cell) }, String(label)));

/** @type {(position: string, attributes?: Attributes) => Child} */
export function picture(position, attributes = { class: "board small" }) {
  const layout = parse(position);
  return h("span", { role: "img", "aria-label": describe(layout), "--size": layout.size, ...attributes }, cells(layout), stillPieces(layout));
}
