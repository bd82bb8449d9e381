// Turns keys, clicks and drags into actions.

import { clamp, parse, same, step } from "../notation.js";
import { state, update } from "../state.js";
import { stepCase } from "./cases.js";
import { draft, place, undoDraft } from "./draft.js";
import { choose, hint, pause, playFrom, redo, slide, undo } from "./play.js";

/** @import {Cell} from "../notation.js" */
/** @import {Drag} from "../state.js" */

/** @type {Record<string, string>} */
export const arrowKeys = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };

/** What takes keys and double clicks for itself. */
const boxes = "textarea, select, input:not([type=checkbox], [type=radio])";

const erase = () => place("erase");

/** @type {Record<string, {digit: (key: string) => void, arrow?: (direction: string) => void, named: Record<string, () => void>}>} by view */
const keys = {
  play: { digit: (key) => choose(Number(key)), arrow: slide, named: { z: undo, y: redo, h: hint, n: () => stepCase(1), p: () => stepCase(-1) } },
  own: { digit: place, named: { z: undoDraft, x: () => place("exit"), o: erase, delete: erase, backspace: erase } },
};

/** @param {string} key */
function actionOf(key) {
  const view = keys[state.place.view];
  if (/^[1-9]$/.test(key)) return view?.digit.bind(null, key);
  return arrowKeys[key] ? view?.arrow?.bind(null, arrowKeys[key]) : view?.named[key.toLowerCase()];
}

/** @param {KeyboardEvent} event The keys act wherever the focus is, unless they are typing or it is on the card for pasting. */
export function press(event) {
  const isElsewhere = event.target instanceof Element && event.target.closest(`#paste, ${boxes}`);
  const action = !isElsewhere && !event.altKey && !event.ctrlKey && !event.metaKey && actionOf(event.key);
  if (!action) return;
  event.preventDefault();
  // A key that is held down must not run ahead of the board.
  if (!event.repeat || !state.errand) action();
}

/** How near a second tap must be to make a double one, in milliseconds and in pixels. */
const doubleTap = { time: 500, distance: 20 };

/**
 * Has a double click or tap on any control count as one. Its second half would act again, or on
 * whatever the first has put in that place. Only a box, or a button marked data-repeats, gets both.
 */
export function dropSecondClicks() {
  /** @type {{click: MouseEvent, control: Element} | undefined} */
  let first;
  let isSecondTap = false; // a phone may not count its taps
  /** @param {PointerEvent} down */
  const compare = ({ pointerType, timeStamp, x, y }) => {
    const { click } = first ?? {};
    isSecondTap = pointerType === "touch" && !!click && timeStamp - click.timeStamp < doubleTap.time && Math.hypot(x - click.x, y - click.y) < doubleTap.distance;
  };
  /** @param {MouseEvent} event */
  const filter = (event) => {
    const control = event.target instanceof Element && event.target.closest(`a, button, label, input, summary, ${boxes}`);
    const isSecond = event.detail > (isSecondTap ? 0 : 1); // a key's click counts 0
    if (first && isSecond && !(control === first.control && control.matches(`[data-repeats], ${boxes}`))) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") first = control ? { click: event, control } : undefined;
  };
  addEventListener("pointerdown", compare, { capture: true });
  addEventListener("mousedown", filter, { capture: true }); // which would move the focus, or open a list
  addEventListener("click", filter, { capture: true });
}

/** Waits for the second half of a double tap, which the next page could not tell from a first. */
export const reload = () => setTimeout(() => location.reload(), doubleTap.time);

/**
 * Has a piece follow the pointer until it is let go.
 * @param {PointerEvent} down on a child of the board
 * @param {number} piece
 * @param {number} size the board's
 * @param {(drag: Drag) => void} drop
 */
export function grab(down, piece, size, drop) {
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

/** How far a drag must go to be a move, and how far it may stray from its row or column, in cells. */
const [least, astray] = [0.35, 0.75];

/** @type {(from: Cell) => (drag: Drag) => void} */
export const dropInPlay = (from) => ({ piece, rows, columns }) => {
  const [across, along] = [Math.abs(rows), Math.abs(columns)].sort((a, b) => a - b);
  if (along < least) return;
  if (across > astray) return update({ remark: { text: "A piece slides along its row or its column.", alarm: true } });
  const direction = Math.abs(columns) === along ? (columns > 0 ? "R" : "L") : rows > 0 ? "D" : "U";
  for (let cell = from, steps = Math.max(Math.round(along), 1); steps > 0; cell = step(cell, direction), steps--) playFrom(piece + direction, cell);
};

/** @type {(from: Cell) => (drag: Drag) => void} */
export const dropInEditor = (from) => ({ piece, rows, columns }) => {
  const to = clamp(parse(draft()).size, { row: Math.round(from.row + rows), column: Math.round(from.column + columns) });
  if (!same(from, to)) place(String(piece), to);
};
