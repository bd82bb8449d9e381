// Pasted text, in any form that the query command reads, and its cases.

import { request } from "../api.js";
import { state, update } from "../state.js";
import { begin, errand } from "./history.js";

const everyCase = "2000000";

/** The case in play, if it is one of several. It is none if the address is of other text. */
export function currentCase() {
  const positions = state.reading?.positions ?? [];
  const number = Number(state.place.case);
  return positions.length > 1 && positions[number - 1] === state.place.p ? { number, count: positions.length } : undefined;
}

/** @param {number} number from 1 */
export function openCase(number) {
  const { positions = [], notes = [] } = state.reading ?? {};
  const remark = notes.length > 0 && state.place.view !== "play" ? { text: `Note: ${notes.join("; ")}.` } : null;
  if (positions[number - 1]) begin({ p: positions[number - 1], case: positions.length > 1 ? String(number) : "" }, { remark });
}

/** @param {number} by */
export function stepCase(by) {
  const at = currentCase();
  if (at) openCase(at.number + by);
}

export function readPasted() {
  const text = state.pasted;
  errand(request("read", { limit: everyCase }, text), (reading) => {
    const { line } = reading;
    const excerpt = line ? ["", ...text.split("\n")].slice(line - 1, line + 2) : [];
    update({ reading: { ...reading, excerpt }, errand: null, remark: null });
    if (!reading.error) openCase(1);
  });
}

/** @param {number} line Selects it in the box, and scrolls there. */
export function showLine(line) {
  const box = /** @type {HTMLTextAreaElement} */ (document.getElementById("pasted"));
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  box.scrollTop = (box.scrollHeight * line) / lines.length - box.clientHeight / 2;
}
