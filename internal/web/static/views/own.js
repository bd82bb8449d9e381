// The player's own board: set up by hand, or pasted.

import { changePasted, openCase, readPasted, showLine } from "../actions/cases.js";
import { classes, h } from "../markup.js";
import { state } from "../state.js";
import { counted } from "../words.js";
import { editorCard } from "./editor.js";
import { button, field, message, once } from "./parts.js";

const longestLine = 80;

export const ownView = () => h("div", { key: "own", class: "halves" }, editorCard(), paste());

function paste() {
  const { reading, pasted } = state;
  const count = reading?.positions.length ?? 0;
  const notes = reading?.notes.map((note) => ` Note: ${note}.`).join("");
  const oninput = (/** @type {Event} */ event) => changePasted(field(event).value);
  return h("section", { id: "paste", class: "card" },
    h("h2", {}, "Or paste one"),
    h("label", { for: "pasted", class: "aside" }, "A position such as x2o/ooo/oo1, the rows of a board, or a whole judge file"),
    h("textarea", { id: "pasted", rows: 9, wrap: "off", spellcheck: false, autocapitalize: "off", autocomplete: "off", value: pasted, oninput }),
    h("div", { class: "row" },
      button({ id: "load", class: "primary", ...once, enabled: pasted.trim() !== "", onclick: readPasted }, "Read it"),
      reading?.line !== undefined && button({ id: "show-line", onclick: () => showLine(reading.line ?? 1) }, `Go to line ${reading.line}`),
      count > 0 && button({ id: "good-cases", ...once, onclick: () => openCase(1) }, `Play the ${counted(count, "case")} ${reading?.error ? "before it" : "read"}`)),
    message("status", reading && { text: reading.error ?? `Read ${counted(count, "case")}.${notes}`, alarm: Boolean(reading.error) }),
    reading?.line !== undefined && excerpt(reading.excerpt, reading.line));
}

/**
 * @param {string[]} lines the one at fault, between its neighbours
 * @param {number} line its number
 */
const excerpt = (lines, line) =>
  h("div", { id: "excerpt" },
    lines.map((text, i) => line + i > 1 && h("p", { class: classes(i === 1 && "alarm") }, h("span", {}, String(line + i - 1)), text.slice(0, longestLine))));
