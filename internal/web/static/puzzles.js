// Random puzzles, the gallery of the hardest, and each table's histogram.

import * as api from "./api.js";
import { act, byId, counted, find, make, offer, onClick } from "./dom.js";
import { drawCells, drawPieces } from "./draw.js";
import { describe, parse } from "./notation.js";
import { begin } from "./setup.js";

/** @import {Case, Table} from "./api.js" */

const [size, pieces, exit, difficulty] = ["size", "pieces", "exit", "difficulty"].map((id) => find(id, HTMLSelectElement));
/** @type {Table[]} */
let tables = [];

/** @type {(table: Table) => string} */
const exitOf = (table) => `${table.exit_row},${table.exit_col}`;
const choice = () => ({ size: size.value, pieces: pieces.value });
const chosenTables = () => tables.filter((t) => String(t.size) === size.value && String(t.pieces) === pieces.value);

/** @param {Case} start */
function thumbnail({ position, distance }) {
  const layout = parse(position);
  const board = make("span", { class: "board small" });
  drawCells(board, layout);
  drawPieces(board, layout);
  const moves = counted(distance, "move");
  const button = make("button", { type: "button", "aria-label": `${moves}: ${describe(layout)}` }, board, moves);
  button.addEventListener("click", () => act(() => begin(position)));
  return make("li", {}, button);
}

function drawHistogram() {
  const table = chosenTables().find((t) => exitOf(t) === exit.value);
  if (!table) return;
  const counts = table.starts_by_distance;
  const tallest = Math.max(...counts);
  const labelEvery = counts.length > 14 ? 5 : 1;
  const bars = counts.map((count, distance) => {
    const bar = make("i", {});
    bar.style.setProperty("--share", count > 0 ? `max(2px, ${(100 * count) / tallest}%)` : "0");
    const label = make("span", {}, distance % labelEvery === 0 ? String(distance) : "");
    return make("div", { title: `${counted(distance, "move")}: ${counted(count, "start")}` }, bar, label);
  });
  const lengths = tallest > 0 ? ` The commonest distance is ${counts.indexOf(tallest)}, and the longest ${table.longest}.` : "";
  const summary = `${counted(table.starts, "start")}, ${table.unsolvable.toLocaleString("en")} of them unsolvable.${lengths}`;
  byId("histogram").replaceChildren(...bars);
  byId("histogram").setAttribute("aria-label", "A histogram of the starts by distance; the table below has its numbers");
  byId("summary").textContent = summary;
  byId("counts").replaceChildren(
    ...counts.flatMap((count, distance) => (count > 0 ? [make("tr", {}, make("td", {}, String(distance)), make("td", {}, count.toLocaleString("en")))] : [])),
  );
}

/** @param {string} [wantedPieces] */
async function refresh(wantedPieces) {
  offer(pieces, tables.filter((t) => String(t.size) === size.value).map((t) => t.pieces).sort(), wantedPieces);
  offer(exit, chosenTables().map(exitOf), exit.value || "1,1");
  drawHistogram();
  const { starts } = await api.hardest({ ...choice(), top: "6" });
  byId("gallery").replaceChildren(...(starts.length > 0 ? starts.map(thumbnail) : [make("li", { class: "aside" }, "None can be won.")]));
  byId("random").setAttribute("aria-disabled", String(starts.length === 0));
}

export async function connectPuzzles() {
  for (const select of [size, pieces]) select.addEventListener("change", () => act(refresh));
  exit.addEventListener("change", drawHistogram);
  onClick("random", async () => {
    if (chosenTables().some((t) => t.longest > 0)) await begin((await api.random({ ...choice(), difficulty: difficulty.value })).position);
  });
  tables = (await api.stats()).tables.filter((t) => t.starts > 0);
  offer(size, tables.map((t) => t.size), "5");
  await refresh("4");
}
