// Turns keys and drags into actions.

import { state, update } from "../state.js";
import { stepCase } from "./cases.js";
import { choose, hint, pause, play, redo, slide, undo } from "./play.js";

/** @type {Record<string, string>} */
export const arrowKeys = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };

/** @type {Record<string, () => void>} */
const letterKeys = { z: undo, y: redo, h: hint, n: () => stepCase(1), p: () => stepCase(-1) };

/** How far a drag must go to be a move, and how far it may stray from its row or column, in cells. */
const [least, astray] = [0.35, 0.75];

/** @param {KeyboardEvent} event The keys play wherever the focus is, unless they are typing. */
export function press(event) {
  const typing = event.target instanceof Element && event.target.matches("textarea, select, input:not([type=checkbox])");
  if (state.place.view !== "play" || typing || event.altKey || event.ctrlKey || event.metaKey) return;
  const direction = arrowKeys[event.key];
  const isDigit = /^[1-9]$/.test(event.key);
  const action = direction ? () => slide(direction) : isDigit ? () => choose(Number(event.key)) : letterKeys[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  // A key that is held down must not run ahead of the board.
  if (!event.repeat || !state.errand) action();
}

/** @type {(act: () => void) => (event: MouseEvent) => void} The second click of a double click would meet another board. */
export const singleClick = (act) => (event) => void (event.detail > 1 || act());

/**
 * Has a piece follow the pointer until it is let go.
 * @param {PointerEvent} down
 * @param {number} piece
 * @param {number} size the board's
 */
export function grab(down, piece, size) {
  if (down.button !== 0 || !down.isPrimary) return;
  pause();
  const cell = /** @type {HTMLElement} */ (/** @type {HTMLElement} */ (down.currentTarget).parentElement).clientWidth / size;
  const held = new AbortController();
  /** @type {(type: "pointermove" | "pointerup" | "pointercancel", listener: (event: PointerEvent) => void) => void} */
  const on = (type, listener) => addEventListener(type, (event) => event.pointerId === down.pointerId && listener(event), { signal: held.signal });
  /** @param {PointerEvent} event */
  const dragTo = (event) => ({ piece, rows: (event.clientY - down.clientY) / cell, columns: (event.clientX - down.clientX) / cell });
  const release = () => {
    held.abort();
    update({ drag: null });
  };
  update({ drag: dragTo(down) });
  // The drag is over if the place has changed under it.
  on("pointermove", (event) => state.drag && update({ drag: dragTo(event) }));
  on("pointercancel", release);
  on("pointerup", (event) => {
    const stands = state.drag !== null;
    release();
    if (stands) drop(dragTo(event));
  });
}

/** @param {{piece: number, rows: number, columns: number}} drag */
function drop({ piece, rows, columns }) {
  const [across, along] = [Math.abs(rows), Math.abs(columns)].sort((a, b) => a - b);
  if (along < least) return;
  if (across > astray) return update({ remark: { text: "A piece slides along its row or its column.", alarm: true } });
  const direction = Math.abs(columns) === along ? (columns > 0 ? "R" : "L") : rows > 0 ? "D" : "U";
  play(...Array(Math.max(Math.round(along), 1)).fill(piece + direction));
}
