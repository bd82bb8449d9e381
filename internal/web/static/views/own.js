// The player's own board: set up by hand, or pasted.

import { changePasted, openCase, readPasted, showFault } from "../actions/cases.js";
import { h } from "../markup.js";
import { state } from "../state.js";
import { counted } from "../words.js";
import { editorCard } from "./editor.js";
import { button, field, message } from "./parts.js";

/** @import {Fault} from "../state.js" */

/** How many characters are shown of the lines round a fault, ahead of the fault, and from it on. */
const shown = { around: 80, ahead: 40, onward: 4000 };

export const ownView = () => h("div", { key: "own", class: "halves" }, editorCard(), paste());

function paste() {
  const { reading, pasted, remark } = state;
  const fault = reading?.fault;
  const count = reading?.positions.length ?? 0;
  const notes = reading?.notes.map((note) => ` Note: ${note}.`).join("");
  const oninput = (/** @type {Event} */ event) => changePasted(field(event).value);
  return h("section", { id: "paste", class: "card", tabindex: -1 },
    h("h2", {}, "Or paste one"),
    h("label", { for: "pasted", class: "aside" }, "A position such as x2o/ooo/oo1, the rows of a board, a whole judge file, or a link to this page"),
    h("textarea", { id: "pasted", rows: 9, wrap: "off", spellcheck: false, autocapitalize: "off", autocomplete: "off", value: pasted, oninput }),
    h("div", { class: "row" },
      button({ id: "load", class: "primary", enabled: pasted.trim() !== "", onclick: readPasted }, "Read it"),
      fault && button({ id: "show-line", onclick: () => showFault(fault) }, `Go to line ${fault.line}`),
      count > 0 && button({ id: "good-cases", onclick: () => openCase(1) }, `Play the ${count > 1 ? counted(count, "case") : "case"} ${reading?.error ? "before it" : "read"}`)),
    message("status", remark?.card ? remark : reading && { text: reading.error ?? `Read ${counted(count, "case")}.${notes}`, alarm: Boolean(reading.error) }),
    fault && excerpt(fault));
}

/** @type {(text: string, most: number) => string} */
const cut = (text, most) => (text.length > most ? `${text.slice(0, most)}…` : text);

/** @param {Fault} fault */
function excerpt({ line, text, before, after, column, quoted }) {
  /** @type {(number: number, neighbour?: string) => import("../markup.js").Child} */
  const beside = (number, neighbour) => neighbour !== undefined && h("p", {}, h("span", {}, String(number)), cut(neighbour, shown.around));
  const from = Math.max(column - shown.ahead, 0);
  return h("div", { id: "excerpt" },
    beside(line - 1, before),
    h("p", { key: "fault", class: "alarm" },
      h("span", {}, String(line)), from > 0 && "…", text.slice(from, column), quoted && h("mark", {}, quoted), cut(text.slice(column + quoted.length), shown.onward)),
    beside(line + 1, after));
}
