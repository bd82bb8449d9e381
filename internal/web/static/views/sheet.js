// A sheet of puzzles to print, with the answers on a page of their own.

import { adjust } from "../actions/history.js";
import { mostPuzzles } from "../address.js";
import { ask, chosenTables } from "../api.js";
import { h } from "../markup.js";
import { state } from "../state.js";
import { counted, nameTables } from "../words.js";
import { picture } from "./board.js";
import { moveNotation, rules } from "./notes.js";
import { button, numberBox, tablePickers, withAnswer, withStarts } from "./parts.js";

/** @import {Replies} from "../api.js" */

const seeds = 1e6;

export function sheetView() {
  const { count, seed } = state.place;
  const answer = ask("puzzles", { ...chosenTables(), count, seed });
  const found = answer.value?.puzzles.length ?? 0;
  const shuffle = () => adjust({ seed: String((Number(seed) + 1 + Math.floor(Math.random() * (seeds - 1))) % seeds) });
  return h("div", { key: "sheet", class: "stack" },
    h("section", { class: "card unprinted" },
      h("h2", {}, "A sheet to print"),
      h("div", { class: "row" },
        tablePickers(),
        numberBox("count", "Puzzles", Number(count), mostPuzzles, (n) => adjust({ count: String(n) })),
        button({ id: "shuffle", onclick: shuffle }, "Other puzzles"),
        button({ id: "print", class: "primary", enabled: found > 0, onclick: () => print() }, "Print")),
      found > 0 && found < Number(count) && h("p", { id: "fewer", role: "status" }, `${nameTables(state.place)} has only ${counted(found, "distinct puzzle")}.`)),
    withStarts(() => withAnswer(answer, pages)));
}

/** @param {Replies["puzzles"]} reply */
const pages = ({ puzzles }) => [
  h("section", { id: "questions", class: "card" },
    h("h2", {}, `exitgrid: ${nameTables(state.place)}, from easy to hard`),
    h("p", { class: "aside" }, `Get every piece out through the exit, the dashed cell, in the fewest moves. ${rules} ${moveNotation}`),
    h("ol", {}, puzzles.map(({ position, distance }, i) =>
      h("li", {}, picture(position), h("p", {}, h("strong", {}, `${i + 1}. `), `In ${counted(distance, "move")}`))))),
  h("section", { id: "answers", class: "card" },
    h("h2", {}, "Answers"),
    h("p", { class: "aside" }, `${moveNotation} Other lines may be as short.`),
    h("ol", {}, puzzles.map(({ position, distance, detours, moves }) =>
      h("li", {}, h("span", { class: "moves" }, moves.join(" ")), h("span", { class: "aside" }, `${counted(distance, "move")}, ${counted(detours, "detour")} · ${position}`))))),
];
