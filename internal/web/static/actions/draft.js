// Setting a board up by hand. Every step is kept, so any can be undone.

import { draftOf, labels } from "../address.js";
import { clamp, format, nameCell, parse, pieceAt, same } from "../notation.js";
import { state, update } from "../state.js";
import { listed } from "../words.js";
import { adjust, visit } from "./history.js";

/** @import {Cell, Layout} from "../notation.js" */

const mostDrafts = 200;

export const draft = () => draftOf(state.place);

/** Returns what Undo can go back to, which includes a draft that a link has replaced. */
export const earlierDrafts = () => (state.drafts.at(-1) === draft() ? state.drafts.slice(0, -1) : state.drafts);

export const cursor = () => clamp(parse(draft()).size, state.cursor);

/** Returns the tool that was chosen, or else the first piece that is not on the board, or else "". */
export function tool() {
  const { pieces } = parse(draft());
  return state.tool || String(labels.find((label) => !pieces.has(label)) ?? "");
}

/** @param {string} next Returns the steps with it as the last. */
const stepsTo = (next) => [...earlierDrafts().slice(-mostDrafts), ...new Set([draft(), next])];

/**
 * Says what a step has done that the user may not have meant.
 * @param {Layout} before
 * @param {Layout} after
 */
function losses(before, after) {
  const lost = [...before.pieces.keys()].filter((label) => !after.pieces.has(label));
  const sentences = [
    lost.length > 0 && `${lost.length > 1 ? "Pieces" : "Piece"} ${listed(lost)} came off the board.`,
    after.size < before.size && !same(before.exit, after.exit) && `The exit moved to ${nameCell(after.exit)}.`,
  ].filter(Boolean);
  return sentences.length > 0 ? { text: sentences.join(" ") } : null;
}

/** @param {(layout: Layout) => void} alter */
function change(alter) {
  const layout = parse(draft());
  alter(layout);
  const next = format(layout);
  adjust({ draft: next }, { drafts: stepsTo(next), remark: losses(parse(draft()), parse(next)), tool: state.tool === "erase" ? "erase" : "" });
}

/**
 * @param {string} what "exit", "erase" or a piece's number
 * @param {Cell} cell
 */
export function place(what, cell = cursor()) {
  update({ cursor: cell });
  change((layout) => {
    const [there, from] = [pieceAt(layout, cell), layout.pieces.get(Number(what))];
    if (what === "exit") return void (layout.exit = cell);
    if (there && from) layout.pieces.set(there, from); // the two change places
    else if (there) layout.pieces.delete(there);
    if (what !== "erase") layout.pieces.set(Number(what), cell);
  });
}

/** @param {Cell} cell Places what the tool holds. Unless one was chosen, a piece that is there is picked up. */
export function useTool(cell) {
  const there = pieceAt(parse(draft()), cell);
  if (there && !state.tool) update({ cursor: cell, tool: String(there), remark: null });
  else if (tool()) place(tool(), cell);
  else update({ cursor: cell, remark: { text: "All nine pieces are on the board. Press one to move it." } });
}

/** @param {number} size Pieces beyond it are dropped when the draft is written. */
export const resize = (size) => change((layout) => Object.assign(layout, { size, exit: clamp(size, layout.exit) }));

export function clearPieces() {
  update({ tool: "" });
  change((layout) => layout.pieces.clear());
}

export function undoDraft() {
  const drafts = earlierDrafts();
  if (drafts.length > 0) adjust({ draft: drafts.at(-1) }, { drafts, tool: "" });
}

/** @param {string} position */
export const edit = (position) => visit({ view: "own", draft: position }, { drafts: stepsTo(position), tool: "" });
