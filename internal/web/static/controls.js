// Turns clicks, drags and keys into moves.

import { act, byId, onClick } from "./dom.js";
import * as game from "./game.js";

/** @type {Record<string, string>} */
export const arrowKeys = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };

/** @type {Record<string, () => unknown>} */
const letterKeys = { z: () => game.travel(-1), y: () => game.travel(1), h: game.hint };

/** @type {(event: Event) => DOMStringMap} */
const dataOf = (event) => (event.target instanceof Element && event.target.closest("button")?.dataset) || {};

/** @param {Event} event */
function click(event) {
  const { move, piece } = dataOf(event);
  if (move) act(() => game.play(move));
  else if (piece) act(() => game.choose(Number(piece)));
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const direction = arrowKeys[event.key];
  const action = letterKeys[event.key.toLowerCase()];
  if (direction) act(() => game.play(game.chosenPiece() + direction));
  else if (/^[1-9]$/.test(event.key)) act(() => game.choose(Number(event.key)));
  else if (action) act(action);
  else return;
  event.preventDefault();
}

/** @param {PointerEvent} down */
function drag(down) {
  const { piece } = dataOf(down);
  if (!piece || !(down.target instanceof HTMLElement)) return;
  const far = down.target.offsetWidth / 3;
  const ended = new AbortController();
  const { signal } = ended;
  addEventListener("pointercancel", () => ended.abort(), { signal });
  addEventListener(
    "pointerup",
    (up) => {
      ended.abort();
      const [x, y] = [up.clientX - down.clientX, up.clientY - down.clientY];
      const direction = Math.abs(x) > Math.abs(y) ? (x > 0 ? "R" : "L") : y > 0 ? "D" : "U";
      if (Math.hypot(x, y) > far) act(() => game.play(piece + direction));
    },
    { signal },
  );
}

export function connectControls() {
  const board = byId("board");
  board.addEventListener("click", click);
  board.addEventListener("keydown", press);
  board.addEventListener("pointerdown", drag);
  byId("options").addEventListener("click", click);
  byId("values").addEventListener("change", () => act(game.stop));
  onClick("restart", () => game.travel(-Infinity));
  onClick("undo", () => game.travel(-1));
  onClick("redo", () => game.travel(1));
  onClick("hint", game.hint);
  onClick("autoplay", game.autoplay);
}
