// Pasted text, in any form that the query command reads, and its cases.

import { request } from "../api.js";
import { state, update } from "../state.js";
import { errand } from "./errand.js";
import { begin } from "./history.js";

const everyCase = "2000000";

/** The pause in typing after which the text is read again, in milliseconds. */
const lull = 300;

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

/**
 * @param {number} delay in milliseconds
 * @param {() => void} [then] is called if the text has no fault
 */
function read(delay, then) {
  const text = state.pasted;
  errand(
    async (work) => {
      await new Promise((resolve) => setTimeout(resolve, delay));
      return request(work, "read", { limit: everyCase }, text).catch(({ message }) => ({ positions: [], notes: [], error: String(message), line: undefined }));
    },
    (reading) => {
      const { line } = reading;
      const excerpt = line ? ["", ...text.split("\n")].slice(line - 1, line + 2) : [];
      update({ reading: { ...reading, excerpt }, errand: null });
      if (!reading.error) then?.();
    },
  );
}

export const readPasted = () => read(0, () => openCase(1));

/** @param {string} pasted Once text has been read, what is said of it follows each change. */
export function changePasted(pasted) {
  const wasRead = state.reading || state.errand;
  update({ pasted, reading: null, errand: null });
  if (wasRead && pasted.trim()) read(lull);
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
