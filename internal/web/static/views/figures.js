// One table's figures, as charts.

import { adjust } from "../actions/history.js";
import { fitted, pieceCounts, sizes } from "../address.js";
import { ask } from "../answers.js";
import { h } from "../markup.js";
import { state } from "../state.js";
import { counted, grouped, nameTables } from "../words.js";
import { detours } from "./notes.js";
import { commandToRun, message, select, trouble, withAnswer } from "./parts.js";

/** @import {Table} from "../api.js" */
/** @typedef {{size: string, pieces: string, exit: string}} Choice A table, as an address names it. */

/** @type {(table: Table) => Choice} */
const choiceOf = (table) => ({ size: String(table.size), pieces: String(table.pieces), exit: `${table.exit_row},${table.exit_col}` });

/** @param {Choice} choice */
const nameChoice = (choice) => `${nameTables(choice)}, exit ${choice.exit}`;

/** The tables that the static site has, and the command that builds them. */
const usual = { size: "8", pieces: "5", command: "exitgrid build --size 2-8 --pieces 5" };

export function figuresView() {
  const { tableSize: size, tablePieces: pieces } = state.place;
  const census = ask("stats", {});
  const built = census.value?.tables.filter(({ starts }) => starts > 0).map(choiceOf) ?? [];
  /** @param {{size: string, pieces: string}} shape */
  const exitsOf = (shape) => built.filter((t) => t.size === shape.size && t.pieces === shape.pieces).map((t) => t.exit);
  const chosen = { size, pieces, exit: state.place.exit || (exitsOf({ size, pieces })[0] ?? "1,1") };
  /** @param {{size: string, pieces: string}} shape The exit stays, if it is built there too. */
  const choose = (shape) => adjust({ tableSize: shape.size, tablePieces: shape.pieces, exit: exitsOf(shape).includes(chosen.exit) ? state.place.exit : "" });
  const counts = [...pieceCounts(size), ...built.filter((t) => t.size === size).map((t) => t.pieces)];
  return h("div", { key: "figures", class: "stack" },
    h("section", { class: "card" },
      h("h2", {}, "Figures"),
      h("div", { class: "row" },
        select("size", "Size", sizes, size, (value) => choose({ size: value, pieces: fitted(pieces, value) })),
        select("pieces", "Pieces", counts, pieces, (value) => choose({ size, pieces: value })),
        select("exit", "Exit", exitsOf(chosen), chosen.exit, (exit) => adjust({ exit }))),
      message("status", state.remark),
      h("p", { class: "aside" }, "An exit is a row and a column, and stands for its turns and mirror images too.")),
    withAnswer(census, () => [
      chosenTable(chosen),
      exitsOf(chosen).includes(chosen.exit) && exitsOf(usual).length === 0 &&
        h("section", { id: "more", class: "card" }, h("h3", {}, "Larger boards and more pieces"), commandToRun(usual.command)),
    ]));
}

/** @param {Choice} chosen */
function chosenTable(chosen) {
  const answer = ask("table", chosen);
  if (answer.failure?.status === 404 && answer.failure.command) return trouble(answer.failure, `The table of ${nameChoice(chosen)}, is not built.`);
  return withAnswer(answer, (table) => figures(table, nameChoice(chosen)));
}

/**
 * @param {Table} table
 * @param {string} covers
 */
function figures(table, covers) {
  const [byDistance, byDetours] = [table.starts_by_distance ?? [], table.starts_by_detours ?? []];
  const winnable = table.starts > table.unsolvable;
  /** @type {(name: string, value: number) => import("../markup.js").Child} */
  const figure = (name, value) => h("div", {}, h("dt", {}, name), h("dd", {}, grouped(value)));
  return [
    h("section", { id: "summary", class: "card" },
      h("h3", {}, covers),
      h("dl", {}, figure("Starts", table.starts), figure("Unsolvable", table.unsolvable),
        winnable && [figure("Longest win", table.longest), figure("Most detours", byDetours.length - 1)])),
    winnable && h("div", { class: "halves" },
      chart("Starts by distance", `${covers}. The distance is the fewest moves that win.`, "move", byDistance),
      chart("Starts by detours", `${covers}. ${detours}`, "detour", byDetours)),
  ];
}

/** @param {number} most Returns round numbers from 0 to at least most. */
function ticks(most) {
  const power = 10 ** Math.max(Math.floor(Math.log10(most / 5)), 0);
  const gap = power * ([1, 2, 5].find((n) => 5 * n * power >= most) ?? 10);
  return Array.from({ length: Math.ceil(most / gap) + 1 }, (_, i) => i * gap);
}

/**
 * @param {string} title
 * @param {string} caption
 * @param {string} unit
 * @param {number[]} counts the starts at each value
 */
function chart(title, caption, unit, counts) {
  const scale = ticks(Math.max(...counts));
  const top = Math.max(...scale);
  const labelEvery = counts.length > 40 ? 10 : counts.length > 14 ? 5 : 1;
  const compact = new Intl.NumberFormat("en", { notation: "compact" });
  const bars = counts.map((count, value) =>
    h("div", { title: `${counted(value, unit)}: ${counted(count, "start")}` },
      count > 0 && h("i", { "--share": count / top }), value % labelEvery === 0 && h("span", {}, String(value))));
  const rows = counts.map((count, value) => count > 0 && h("tr", {}, h("td", {}, String(value)), h("td", {}, grouped(count))));
  return h("section", { class: "card" },
    h("h3", {}, title),
    h("p", { class: "aside" }, caption),
    h("div", { class: "chart", role: "img", "aria-label": `${title}, as bars. The table below has the numbers.`, "data-unit": `${unit}s` },
      scale.map((tick) => h("p", { class: "tick", "--share": tick / top }, h("span", {}, compact.format(tick)))), bars),
    h("details", {},
      h("summary", {}, "As a table"),
      h("table", {}, h("thead", {}, h("tr", {}, h("th", { scope: "col" }, `${unit}s`), h("th", { scope: "col" }, "starts"))), h("tbody", {}, rows))));
}
