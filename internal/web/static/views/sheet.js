// A sheet of puzzles to print, with the answers on a page of their own.

import { adjust } from "../actions/history.js";
import { askSheet, printSheet } from "../actions/puzzles.js";
import { formatAddress, mostPuzzles } from "../address.js";
import { h } from "../markup.js";
import { state } from "../state.js";
import { counted, nameTables } from "../words.js";
import { picture } from "./board.js";
import { moveNotation, rules } from "./notes.js";
import { button, message, numberBox, withAnswer } from "./parts.js";
import { puzzlePickers } from "./puzzles.js";

/** @import {Replies} from "../api.js" */

export function sheetView() {
  const [answer, count] = [askSheet(), Number(state.place.count)];
  const found = answer.value?.puzzles.length ?? count;
  return h("div", { key: "sheet", class: "stack" },
    h("section", { class: "card unprinted" },
      h("h2", {}, "A sheet to print"),
      h("div", { class: "row" },
        puzzlePickers(),
        numberBox("count", "Puzzles", count, mostPuzzles, (n) => adjust({ count: String(n) })),
        button({ id: "shuffle", onclick: () => adjust({ seed: "" }) }, "Other puzzles"),
        button({ id: "print", class: "primary", onclick: printSheet }, "Print")),
      message("status", state.remark),
      found < count && h("p", { id: "fewer", role: "status" }, `${nameTables(state.place)} has only ${counted(found, "distinct puzzle")} of that difficulty.`)),
    withAnswer(answer, pages));
}

/** It tells which answers go with which puzzles. */
const sheetNumber = () => [" ", h("small", {}, `sheet ${state.place.seed}`)];

/** @param {Replies["deal"]} reply */
const pages = ({ puzzles, level }) => [
  h("section", { id: "questions", class: "card" },
    h("h2", {}, `exitgrid: ${nameTables(state.place)}, ${level}`, sheetNumber()),
    h("p", { class: "aside" }, `Get every piece out through the exit, the dashed cell, in the fewest moves. ${rules} ${moveNotation}`),
    h("ol", { "--size": state.place.size }, puzzles.map(({ position, distance }, i) =>
      h("li", {}, picture(position), h("p", {}, h("strong", {}, `${i + 1}. `), `In ${counted(distance, "move")}`))))),
  h("section", { id: "answers", class: "card" },
    h("h2", {}, "Answers", sheetNumber()),
    // The address gives the answers, so it is on their page.
    h("p", { id: "sheet-address", class: "aside" }, `This sheet again: ${new URL(formatAddress(state.place), location.href)}`),
    h("p", { class: "aside" }, `${moveNotation} Other lines may be as short.`),
    h("ol", {}, puzzles.map(({ position, distance, detours, moves }) =>
      h("li", {}, h("span", { class: "moves" }, moves.join(" ")), h("span", { class: "aside" }, `${counted(distance, "move")}, ${counted(detours, "detour")} · ${position}`))))),
];
