// Loading pasted text, in any form that the query command reads.

import { read } from "./api.js";
import { act, byId, counted, find, offer, onClick, say } from "./dom.js";
import { begin } from "./setup.js";

const where = "paste-status";
const cases = find("cases", HTMLSelectElement);
/** @type {string[]} */
let positions = [];

async function load() {
  const reply = await read(find("pasted", HTMLTextAreaElement).value);
  positions = reply.error ? [] : reply.positions;
  offer(cases, positions.map((_, i) => i + 1), "1");
  byId("cases-label").hidden = positions.length < 2;
  if (positions.length === 0) throw new Error(reply.error ?? "there is no case in that text");
  const listed = reply.cases > positions.length ? `; the first ${positions.length} are listed` : "";
  say([`Read ${counted(reply.cases, "case")}${listed}.`, ...reply.notes].join(" "), { where });
  await begin(positions[0]);
}

export function connectPaste() {
  onClick("load", load, where);
  cases.addEventListener("change", () => act(() => begin(positions[cases.selectedIndex]), where));
}
