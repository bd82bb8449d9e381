// Puzzles by difficulty, and the gallery of the hardest.

import { adjust } from "../actions/history.js";
import { beginPuzzle, nextPuzzle } from "../actions/play.js";
import { levels } from "../address.js";
import { ask, chosenTables } from "../api.js";
import { h } from "../markup.js";
import { state } from "../state.js";
import { counted, nameTables } from "../words.js";
import { picture } from "./board.js";
import { detours } from "./notes.js";
import { button, link, message, select, tablePickers, viewLink, withAnswer, withStarts } from "./parts.js";

/** @import {Rated} from "../api.js" */

export const puzzlesView = () =>
  h("div", { key: "puzzles", class: "stack" },
    h("section", { class: "card" },
      h("h2", {}, "Find a puzzle"),
      h("div", { class: "row" }, tablePickers(), select("level", "Difficulty", levels, state.place.level, (level) => adjust({ level }))),
      withStarts(() =>
        h("div", { key: "buttons", class: "row" },
          button({ id: "random", class: "primary", onclick: nextPuzzle }, "Random puzzle"),
          viewLink("sheet", "A sheet to print", { id: "to-sheet", class: "button" }))),
      message("status", state.remark),
      h("p", { class: "aside" }, `Difficulty counts detours. ${detours} Easy to expert are the quarters of their range for the size and pieces that you choose.`)),
    gallery());

function gallery() {
  const census = ask("stats", chosenTables()).value;
  if (!census || census.starts === census.unsolvable) return null;
  return h("section", { class: "card" },
    h("h2", { id: "gallery-title" }, `The hardest of ${nameTables(state.place)}`),
    h("p", { class: "aside" }, "The most detours first, wherever the exit is."),
    withAnswer(ask("hardest", { ...chosenTables(), by: "detours", top: "12" }), ({ starts }) => h("ul", { id: "gallery" }, starts.map(thumbnail))));
}

/** @param {Rated} start */
const thumbnail = ({ position: p, distance, detours: count }) =>
  h("li", { key: p },
    link({ view: "play", p, moves: "", case: "", values: "off" }, () => beginPuzzle(p), {},
      picture(p), h("strong", {}, counted(count, "detour")), " ", h("span", { class: "aside" }, counted(distance, "move"))));
