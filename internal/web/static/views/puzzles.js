// Puzzles by difficulty, and the gallery of the hardest.

import { adjust } from "../actions/history.js";
import { beginPuzzle, chosenShape, nextPuzzle } from "../actions/puzzles.js";
import { levels, pieceCounts, sizes } from "../address.js";
import { ask } from "../answers.js";
import { h } from "../markup.js";
import { state } from "../state.js";
import { counted, nameDetours, nameTables } from "../words.js";
import { picture } from "./board.js";
import { detours } from "./notes.js";
import { button, commandToRun, link, message, select, viewLink, withAnswer } from "./parts.js";

/** @import {Level, Rated} from "../api.js" */

const askLevels = () => ask("levels", chosenShape());

/** Returns the level that is dealt: where there are fewer than four, the hardest stands for those above it. */
function chosenLevel() {
  const existing = askLevels().value?.levels;
  return existing?.[levels.indexOf(state.place.level)] ?? existing?.at(-1);
}

export const puzzlePickers = () => [
  select("size", "Size", sizes, state.place.size, (size) => adjust({ size })),
  select("pieces", "Pieces", pieceCounts(state.place.size), state.place.pieces, (pieces) => adjust({ pieces })),
  select("level", "Difficulty", askLevels().value?.levels.map(({ name }) => name) ?? levels, chosenLevel()?.name ?? state.place.level, (level) => adjust({ level })),
];

/** @param {Level} [level] */
const needs = (level) => (level ? ` Here, ${level.name} needs ${nameDetours(level.least, level.most)}.` : "");

export const puzzlesView = () =>
  h("div", { key: "puzzles", class: "stack" },
    h("section", { class: "card" },
      h("h2", {}, "Find a puzzle"),
      h("div", { class: "row" }, puzzlePickers()),
      h("div", { key: "buttons", class: "row" },
        button({ id: "random", class: "primary", onclick: nextPuzzle }, "Random puzzle"),
        viewLink("sheet", "A sheet to print", { id: "to-sheet", class: "button" })),
      message("status", state.remark),
      h("p", { id: "difficulty", class: "aside" }, `Difficulty counts detours. ${detours}${needs(chosenLevel())}`)),
    withAnswer(askLevels(), ({ tabled, command }) => (tabled ? gallery() : searched(command))));

/** @param {string} [command] builds the tables, if there can be any */
const searched = (command) =>
  h("section", { id: "searched", class: "card" },
    h("p", { class: "aside" }, `No table holds ${nameTables(state.place)}, so its puzzles are found by search, and the hardest are not known.`),
    command && commandToRun(command));

const gallery = () =>
  h("section", { class: "card" },
    h("h2", { id: "gallery-title" }, `The hardest of ${nameTables(state.place)}`),
    h("p", { class: "aside" }, "The most detours first, wherever the exit is."),
    withAnswer(ask("gallery", chosenShape()), ({ starts }) => h("ul", { id: "gallery", "--size": state.place.size }, starts.map(thumbnail))));

/** @param {Rated} start */
const thumbnail = ({ position: p, distance, detours: count }) =>
  h("li", { key: p },
    link({ view: "play", p, moves: "", watched: "no", case: "", values: "off" }, () => beginPuzzle(p), {},
      picture(p), h("strong", {}, nameDetours(count, count)), " ", h("span", { class: "aside" }, counted(distance, "move"))));
