// The player's own board: set up by hand, or pasted.

import { openCase, readPasted, showLine } from "../actions/cases.js";
import { clearPieces, draft, labels, put, resize, tool, undoDraft } from "../actions/draft.js";
import { arrowKeys, singleClick } from "../actions/gestures.js";
import { begin } from "../actions/history.js";
import { sizes } from "../address.js";
import { ask } from "../api.js";
import { classes, h } from "../markup.js";
import { cellsOf, clamp, nameCell, parse, pieceAt, same, step } from "../notation.js";
import { state, update } from "../state.js";
import { counted } from "../words.js";
import { cellAt, stillPieces } from "./board.js";
import { button, field, message, select } from "./parts.js";

/** @import {Layout} from "../notation.js" */

const longestLine = 80;

export const ownView = () => h("div", { key: "own", class: "halves" }, setup(), paste());

function setup() {
  const p = draft();
  const layout = parse(p);
  const { value: game, failure } = ask("game", { p, moves: "" });
  const outlook = game && (game.now.distance < 0 ? "It cannot be won." : game.now.distance > 0 ? "It can be won." : "Place a piece.");
  const playable = layout.pieces.size > 0 && failure?.status !== 400;
  return h("section", { id: "setup", class: "card" },
    h("div", { key: "heading", class: "heading" },
      h("h2", {}, "Set up a board"),
      select("setup-size", "Size", sizes, String(layout.size), (size) => resize(Number(size)))),
    tools(),
    editor(layout),
    message("draft-status", { text: failure?.message ?? `${p} ${outlook ? `· ${outlook}` : ""}`, alarm: Boolean(failure) }),
    h("div", { key: "buttons", class: "row" },
      button({ id: "setup-undo", enabled: state.drafts.length > 1, onclick: undoDraft }, "Undo"),
      button({ id: "setup-clear", enabled: layout.pieces.size > 0, onclick: clearPieces }, "Clear"),
      button({ id: "setup-done", class: "primary", enabled: playable, onclick: () => begin({ p }) }, "Play it")));
}

const tools = () =>
  h("fieldset", { id: "tools" },
    h("legend", { class: "aside" }, "Choose what to place, then a cell. To move a piece, press it and then its new cell."),
    [...labels.map(String), "exit", "erase"].map((value) =>
      h("label", { "data-tool": value }, h("input", { type: "radio", name: "tool", checked: value === tool(), onchange: () => update({ tool: value }) }), value)));

/** @param {Layout} layout */
function editor(layout) {
  const cursor = clamp(layout.size, state.cursor);
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (!arrowKeys[event.key]) return;
    event.preventDefault();
    update({ cursor: clamp(layout.size, step(cursor, arrowKeys[event.key])) });
    /** @type {HTMLElement} */ (field(event).querySelector('[tabindex="0"]')).focus();
  };
  const buttons = cellsOf(layout.size).map((cell) => {
    const label = pieceAt(layout, cell);
    const holds = [same(cell, layout.exit) && "exit", label && `piece ${label}`].filter(Boolean).join(" and ") || "empty";
    return button({ ...cellAt(layout, cell), tabindex: same(cell, cursor) ? 0 : -1, "aria-label": `${nameCell(cell)}: ${holds}`, onclick: singleClick(() => put(cell)) });
  });
  const attributes = { id: "editor", class: "board", role: "group", "aria-label": "The board being set up", "--size": layout.size, onkeydown };
  return h("div", attributes, buttons, stillPieces(layout, Number(tool())));
}

function paste() {
  const { reading, pasted, remark } = state;
  const count = reading?.positions.length ?? 0;
  const notes = reading?.notes.map((note) => ` Note: ${note}.`).join("");
  const oninput = (/** @type {Event} */ event) => update({ pasted: field(event).value });
  return h("section", { id: "paste", class: "card" },
    h("h2", {}, "Or paste one"),
    h("label", { for: "pasted", class: "aside" }, "A position such as x2o/ooo/oo1, the rows of a board, or a whole judge file"),
    h("textarea", { id: "pasted", rows: 9, wrap: "off", spellcheck: false, autocapitalize: "off", autocomplete: "off", value: pasted, oninput }),
    message("status", remark ?? (reading && { text: reading.error ?? `Read ${counted(count, "case")}.${notes}`, alarm: Boolean(reading.error) })),
    reading?.line !== undefined && excerpt(reading.excerpt, reading.line),
    h("div", { key: "buttons", class: "row" },
      button({ id: "load", class: "primary", enabled: pasted.trim() !== "", onclick: readPasted }, "Read it"),
      reading?.line !== undefined && pasted !== "" && button({ id: "show-line", onclick: () => showLine(reading.line ?? 1) }, `Go to line ${reading.line}`),
      count > 0 && button({ id: "good-cases", onclick: () => openCase(1) }, `Play the ${counted(count, "case")} ${reading?.error ? "before it" : "read"}`)));
}

/**
 * @param {string[]} lines the one at fault, between its neighbours
 * @param {number} line its number
 */
const excerpt = (lines, line) =>
  h("div", { id: "excerpt" },
    lines.map((text, i) => line + i > 1 && h("p", { class: classes(i === 1 && "alarm") }, h("span", {}, String(line + i - 1)), text.slice(0, longestLine))));
