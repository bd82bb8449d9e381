// Setting a board up by hand. Every step is kept, so any can be undone.

import { home } from "../address.js";
import { clamp, format, isDrawable, parse, pieceAt, same } from "../notation.js";
import { state, update } from "../state.js";
import { visit } from "./history.js";

/** @import {Cell, Layout} from "../notation.js" */

export const labels = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const mostDrafts = 200;

/** Until it is touched, the draft is the start of the game in play. */
export const draft = () => state.drafts.at(-1) ?? (isDrawable(state.place.p) ? state.place.p : home.p);

export function tool() {
  const { pieces } = parse(draft());
  return state.tool || String(labels.find((label) => !pieces.has(label)) ?? "erase");
}

/** @param {Layout} layout */
function keep(layout) {
  const drafts = state.drafts.length > 0 ? state.drafts : [draft()];
  const next = format(layout) === draft() ? drafts : [...drafts.slice(-mostDrafts), format(layout)];
  update({ drafts: next, tool: state.tool === "erase" ? "erase" : "" });
}

/** @param {Cell} cell */
export function put(cell) {
  const [layout, held] = [parse(draft()), tool()];
  const there = pieceAt(layout, cell);
  update({ cursor: cell });
  if (held === "exit") layout.exit = cell;
  else if (held === "erase") layout.pieces.delete(there ?? 0);
  else if (there) return update({ tool: String(there) }); // picked up, to be put elsewhere
  else layout.pieces.set(Number(held), cell);
  keep(layout);
}

/** @param {number} size */
export function resize(size) {
  const { exit, pieces } = parse(draft());
  keep({ size, exit: clamp(size, exit), pieces: new Map([...pieces].filter(([, cell]) => same(cell, clamp(size, cell)))) });
}

export function clearPieces() {
  update({ tool: "" });
  keep({ ...parse(draft()), pieces: new Map() });
}

export const undoDraft = () => state.drafts.length > 1 && update({ drafts: state.drafts.slice(0, -1), tool: "" });

/** @param {string} position */
export function edit(position) {
  keep(parse(position));
  visit("own");
}
