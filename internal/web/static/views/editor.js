// The board that is set up by hand.

import { clearPieces, cursor, draft, earlierDrafts, resize, tool, undoDraft, useTool } from "../actions/draft.js";
import { arrowKeys, dropInEditor, grab } from "../actions/gestures.js";
import { begin } from "../actions/history.js";
import { labels, sizes } from "../address.js";
import { askGame } from "../answers.js";
import { classes, h } from "../markup.js";
import { cellsOf, clamp, nameCell, parse, pieceAt, same, step } from "../notation.js";
import { state, update } from "../state.js";
import { counted } from "../words.js";
import { cellAt, stillPieces } from "./board.js";
import { bestLine, key } from "./notes.js";
import { button, field, message, repeats, select, showsValues, trouble, valuesSwitch } from "./parts.js";
import { valueOf } from "./stage.js";

/** @import {Game} from "../api.js" */
/** @import {Cell, Layout} from "../notation.js" */

export function editorCard() {
  const p = draft();
  const layout = parse(p);
  const { value: game, failure } = askGame({ p, moves: "" });
  const isIllegal = failure?.status === 400;
  const remark = state.remark?.card ? null : state.remark;
  // A remark takes the place of the notation, so that the buttons below stay put.
  const status = [remark?.text, isIllegal ? failure.message : outlook(game), !remark && !isIllegal && p];
  return h("section", { id: "setup", class: "card" },
    h("div", { key: "heading", class: "heading" },
      h("h2", {}, "Set up a board"),
      select("setup-size", "Size", sizes, String(layout.size), (size) => resize(Number(size)))),
    tools(),
    editor(layout),
    message("draft-status", { text: status.filter(Boolean).join(" "), alarm: Boolean(remark) || isIllegal }),
    h("div", { key: "buttons", class: "row" },
      button({ id: "setup-undo", ...repeats, enabled: earlierDrafts().length > 0, onclick: undoDraft }, "Undo"),
      button({ id: "setup-clear", enabled: layout.pieces.size > 0, onclick: clearPieces }, "Clear"),
      button({ id: "setup-done", class: "primary", enabled: layout.pieces.size > 0 && !isIllegal, onclick: () => begin({ p }) }, "Play it")),
    failure && !isIllegal && trouble(failure),
    h("p", { key: "keys", class: "aside" }, key("1"), "–", key("9"), " and ", key("X"), " place a piece or the exit on the outlined cell, and ", key("Delete"), " clears it. ", key("Z"), " undoes."),
    valuesSwitch(),
    game && [moveValues(game), bestLine(game)]);
}

/** @param {Game} [game] */
function outlook(game) {
  const distance = game?.values?.distance;
  if (distance === undefined) return "";
  if (distance <= 0) return distance < 0 ? "It cannot be won." : "Place a piece.";
  return showsValues() ? `It can be won in ${counted(distance, "move")}.` : "It can be won.";
}

/** @param {Game} game */
const moveValues = (game) =>
  showsValues() && game.values?.after && game.values.distance > 0 && [
    h("h3", { key: "values" }, "Moves left after each move"),
    h("ul", { id: "move-values", class: "moves" }, game.legal.map((move) => h("li", {}, h("strong", {}, move), ` ${valueOf(game, move).shown}`))),
  ];

const tools = () =>
  h("fieldset", { id: "tools" },
    h("legend", { class: "aside" }, "Choose what to place, then a cell. To move a piece, drag it, or press it and then its new cell."),
    [...labels.map(String), "exit", "erase"].map((value) =>
      h("label", { "data-tool": value }, h("input", { type: "radio", name: "tool", checked: value === tool(), onclick: () => update({ tool: value }) }), value)));

/**
 * @param {Layout} layout
 * @param {Cell} cell
 */
function cellButton(layout, cell) {
  const [label, look] = [pieceAt(layout, cell), cellAt(layout, cell)];
  const holds = [same(cell, layout.exit) && "exit", label && `piece ${label}`].filter(Boolean).join(" and ") || "empty";
  return button({
    ...look,
    class: classes(look.class, label && "holding"),
    tabindex: same(cell, cursor()) ? 0 : -1,
    "aria-label": `${nameCell(cell)}: ${holds}`,
    onpointerdown: (/** @type {PointerEvent} */ event) => label && grab(event, label, layout.size, dropInEditor(cell)),
    onclick: () => useTool(cell),
  });
}

/** @param {Layout} layout */
function editor(layout) {
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (!arrowKeys[event.key]) return;
    event.preventDefault();
    update({ cursor: clamp(layout.size, step(cursor(), arrowKeys[event.key])) });
    /** @type {HTMLElement} */ (field(event).querySelector('[tabindex="0"]')).focus();
  };
  const attributes = { id: "editor", class: "board", role: "group", "aria-label": "The board being set up", "--size": layout.size, onkeydown };
  return h("div", attributes, cellsOf(layout.size).map((cell) => cellButton(layout, cell)), stillPieces(layout, Number(tool()), state.drag));
}
