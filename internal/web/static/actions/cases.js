// Pasted text, in any form that the query command reads, and its cases.

import { linkIn } from "../address.js";
import { request } from "../api.js";
import { state, update } from "../state.js";
import { errand } from "./errand.js";
import { begin, follow } from "./history.js";

/** @import {Reading} from "../api.js" */
/** @import {Fault} from "../state.js" */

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
      update({ reading: { ...reading, fault: faultIn(text, reading) }, errand: null });
      if (!reading.error) then?.();
    },
  );
}

export function readPasted() {
  const link = linkIn(state.pasted);
  update({ remark: null });
  if (link) follow(link);
  else read(0, () => openCase(1));
}

/** @param {string} pasted Once text has been read, what is said of it follows each change. */
export function changePasted(pasted) {
  const wasRead = state.reading || state.errand;
  update({ pasted, reading: null, errand: null, remark: null });
  if (wasRead && pasted.trim() && !linkIn(pasted)) read(lull);
}

/**
 * @param {string} pasted
 * @param {Reading} reading
 * @returns {Fault | undefined}
 */
function faultIn(pasted, { line, error = "" }) {
  if (!line) return undefined;
  const lines = pasted.split("\n", line + 1);
  const [text = "", quoted = ""] = [lines[line - 1], error.match(/"([^"\\]+)"/)?.[1]];
  const start = lines.slice(0, line - 1).reduce((sum, earlier) => sum + earlier.length + 1, 0);
  const column = text.indexOf(quoted);
  return { line, start, text, before: lines[line - 2], after: lines[line], column: Math.max(column, 0), quoted: column < 0 ? "" : quoted };
}

/** @param {Fault} at Selects its line in the box, and scrolls there. */
export function showFault(at) {
  const box = /** @type {HTMLTextAreaElement} */ (document.getElementById("pasted"));
  const lines = box.value.split("\n");
  const widest = lines.reduce((most, text) => Math.max(most, text.length), 1);
  box.focus();
  box.setSelectionRange(at.start, at.start + at.text.length);
  box.scrollTo((box.scrollWidth * at.column) / widest - box.clientWidth / 2, (box.scrollHeight * at.line) / lines.length - box.clientHeight / 2);
}
