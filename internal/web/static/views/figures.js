// One table's figures, as charts.

import { adjust } from "../actions/history.js";
import { ask, chosenTables } from "../api.js";
import { h } from "../markup.js";
import { state } from "../state.js";
import { counted, grouped, nameTables } from "../words.js";
import { detours } from "./notes.js";
import { select, tablePickers, withStarts } from "./parts.js";

/** @import {Table} from "../api.js" */

/** @param {Table} table */
const exitOf = (table) => `${table.exit_row},${table.exit_col}`;

export function figuresView() {
  const tables = ask("stats", chosenTables()).value?.tables ?? [];
  const table = tables.find((t) => exitOf(t) === state.place.exit) ?? tables[0];
  const exits = tables.map(exitOf);
  return h("div", { key: "figures", class: "stack" },
    h("section", { class: "card" },
      h("h2", {}, "Figures"),
      h("div", { class: "row" }, tablePickers(), table && h("span", { key: exits.join() }, select("exit", "Exit", exits, exitOf(table), (exit) => adjust({ exit })))),
      h("p", { class: "aside" }, "An exit is a row and a column. Each that is listed stands for its turns and mirror images too.")),
    withStarts(() => figures(table)));
}

/** @param {Table} table */
function figures(table) {
  const covers = `${nameTables(state.place)}, exit ${exitOf(table)}`;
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
