// Setting a board up by hand. The server says whether it is a position.

import { validate } from "./api.js";
import { arrowKeys } from "./controls.js";
import { act, byId, find, make, offer, onClick, say } from "./dom.js";
import { drawCells, drawPieces } from "./draw.js";
import * as game from "./game.js";
import { format, nameCell, parse, pieceAt, same, step } from "./notation.js";

/** @import {Cell} from "./notation.js" */

const editor = byId("editor");
const size = find("setup-size", HTMLSelectElement);
const labels = [1, 2, 3, 4, 5, 6];
const tools = ["Exit", ...labels.map(String), "Erase"].map((value) => make("input", { type: "radio", name: "tool", value }));

let layout = parse(game.position());
/** The one cell that the Tab key stops at. */
let cursor = { row: 1, column: 1 };

/** @param {boolean} editing */
export function showEditor(editing) {
  for (const id of ["editor", "setup"]) byId(id).hidden = !editing;
  for (const id of ["board", "controls", "play"]) byId(id).hidden = editing;
}

/**
 * Leaves the editor, and brings a new game into view.
 * @param {string} position
 */
export async function begin(position) {
  await game.start(position);
  showEditor(false);
  byId("board").focus();
}

/** @param {boolean} focus */
function draw(focus) {
  drawCells(editor, layout, (cell) => {
    const label = pieceAt(layout, cell);
    const holds = [same(cell, layout.exit) && "exit", label && `piece ${label}`].filter(Boolean).join(" and ") || "empty";
    const button = make("button", { type: "button", tabindex: same(cell, cursor) ? "0" : "-1", "aria-label": `${nameCell(cell)}: ${holds}` });
    button.addEventListener("click", () => put(cell));
    return button;
  });
  drawPieces(editor, layout);
  if (focus) /** @type {HTMLElement} */ (editor.querySelector('[tabindex="0"]')).focus();
}

/** @param {boolean} focus */
function changed(focus) {
  draw(focus);
  const text = format(layout);
  act(async () => say(`Setting up ${await validate(text)}`));
}

/** @param {string} value */
function pick(value) {
  for (const tool of tools) tool.checked = tool.value === value;
}

const pickUnplaced = () => pick(String(labels.find((label) => !layout.pieces.has(label)) ?? "Erase"));

/** @param {Cell} cell */
function put(cell) {
  const tool = tools.find((t) => t.checked)?.value;
  if (tool === "Exit") layout.exit = cell;
  else layout.pieces.delete(pieceAt(layout, cell) ?? 0);
  if (Number(tool)) layout.pieces.set(Number(tool), cell);
  if (tool !== "Erase") pickUnplaced();
  cursor = cell;
  changed(true);
}

/** @type {(cell: Cell) => Cell} */
const clamp = ({ row, column }) => ({ row: Math.min(Math.max(row, 1), layout.size), column: Math.min(Math.max(column, 1), layout.size) });

function resize() {
  layout.size = Number(size.value);
  layout.exit = clamp(layout.exit);
  layout.pieces = new Map([...layout.pieces].filter(([, cell]) => same(cell, clamp(cell))));
  cursor = clamp(cursor);
  changed(false);
}

function edit() {
  game.stop();
  layout = parse(game.position());
  layout.pieces = new Map([...layout.pieces.values()].map((cell, i) => [labels[i], cell]));
  cursor = layout.exit;
  offer(size, [2, 3, 4, 5, 6, 7, 8], String(layout.size));
  pickUnplaced();
  showEditor(true);
  changed(true);
}

export function connectSetup() {
  byId("tools").append(...tools.map((tool) => make("label", {}, tool, ` ${tool.value}`)));
  size.addEventListener("change", resize);
  editor.addEventListener("keydown", (event) => {
    if (!arrowKeys[event.key]) return;
    event.preventDefault();
    cursor = clamp(step(cursor, arrowKeys[event.key]));
    draw(true);
  });
  onClick("edit", edit);
  onClick("setup-done", async () => begin(await validate(format(layout))));
  onClick("setup-clear", () => {
    layout.pieces.clear();
    pickUnplaced();
    changed(false);
  });
  onClick("setup-cancel", async () => {
    showEditor(false);
    byId("board").focus();
    await game.restore();
  });
}
