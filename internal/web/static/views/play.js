// The game that the address holds, or what stands in its way.

import { currentCase, openCase, stepCase } from "../actions/cases.js";
import { edit } from "../actions/draft.js";
import { adjust, begin } from "../actions/history.js";
import { hint, nextPuzzle, redo, restart, toggleLine, undo, undone } from "../actions/play.js";
import { askGame } from "../api.js";
import { classes, h } from "../markup.js";
import { isDrawable, nameMove, parse, smallest } from "../notation.js";
import { state } from "../state.js";
import { counted, grouped } from "../words.js";
import { picture } from "./board.js";
import { analysis, help } from "./notes.js";
import { button, field, icon, message, numberBox, trouble, viewLink } from "./parts.js";
import { board, showsValues } from "./stage.js";

/** @import {Failure, Game} from "../api.js" */

export function playView() {
  const { value: game, failure } = askGame();
  const { p, moves } = state.place;
  const still = !game && !moves && isDrawable(p) && picture(p, { key: "still", class: "board" });
  const bare = failure && !still;
  return h("div", { key: "play", class: classes("play", bare && "bare") },
    h("div", { id: "headline" }, h("h2", { id: "verdict" }, failure ? obstacle(failure) : verdict(game)), !failure && valuesSwitch()),
    failure ? problem(failure) : score(game),
    !bare && h("div", { id: "stage" }, game ? [board(game), game.now.distance === 0 && ending(game)] : still || h("span", { class: "board" })),
    message("status", state.remark ?? (game ? { text: progress(game) } : null)),
    !failure && controls(game),
    onward(),
    h("div", { id: "notes" }, game && analysis(game), help()));
}

/** @param {Game} [game] */
function verdict(game) {
  if (!game) return "Loading…";
  const { distance } = game.now;
  if (distance < 0) return "No way to win";
  if (distance === 0) return game.played.length > 0 ? "Solved" : "An empty board";
  return showsValues() ? `Win in ${counted(distance, "move")}` : "Your move";
}

/** @param {Game} game */
function progress({ start, played, now }) {
  const last = played.at(-1);
  if (now.distance < 0) return "No sequence of moves gets every piece out. Edit this board, or take another puzzle.";
  if (now.distance === 0) {
    if (!last) return "There is no piece to move. Add some, or take a puzzle.";
    return `Solved in ${counted(played.length, "move")}${played.length === start.distance ? ". There is no better way!" : `, but there is a better way: ${start.distance}.`}`;
  }
  const layout = parse(now.position);
  if (!last) return `Get every piece out in the fewest moves, ${smallest(layout)} first. No two may ever share an edge.`;
  const wasted = showsValues() && now.distance > (played.at(-2) ?? start).distance;
  const event = layout.pieces.has(Number(last.move[0])) ? `Moved ${nameMove(last.move)}${wasted ? ", which wastes 2 moves" : ""}.` : `Piece ${last.move[0]} is out.`;
  return showsValues() ? `${event} ${counted(now.distance, "move")} to go.` : event;
}

function valuesSwitch() {
  const onchange = (/** @type {Event} */ event) => adjust({ values: field(event).checked ? "on" : "off" });
  return h("label", { class: "switch" }, h("input", { id: "values", type: "checkbox", checked: showsValues(), onchange }), "Show values");
}

/** @param {Game} [game] */
function score(game) {
  const [made, par, left] = game ? [game.played.length, game.start.distance, game.now.distance] : [];
  const known = made !== undefined && par !== undefined && left !== undefined;
  /** @type {(id: string, name: string, value: string | number | false) => import("../markup.js").Child} */
  const figure = (id, name, value) => h("div", {}, h("dt", {}, name), h("dd", { id }, value === false ? "–" : String(value)));
  return h("dl", { id: "score" },
    figure("made", "Your moves", known && made),
    figure("par", "Best possible", known && (par < 0 ? "none" : par)),
    figure("wasted", "Wasted", known && par >= 0 && (showsValues() || left === 0) && made + left - par));
}

/** @param {Game} [game] */
function controls(game) {
  const [made, distance] = [game?.played.length ?? 0, game?.now.distance ?? 0];
  const winnable = !game || game.start.distance > 0;
  return h("div", { id: "controls" },
    (winnable || game.now.options.length > 0) && [
      button({ id: "restart", enabled: made > 0, onclick: restart }, icon("restart"), "Restart"),
      button({ id: "undo", enabled: made > 0, onclick: undo }, icon("undo"), "Undo"),
      button({ id: "redo", enabled: Boolean(game && undone(game)), onclick: redo }, icon("redo"), "Redo"),
    ],
    winnable
      ? [
          button({ id: "hint", enabled: distance > 0, onclick: hint }, icon("hint"), "Hint"),
          button({ id: "autoplay", enabled: distance > 0, onclick: toggleLine }, state.playing ? [icon("pause"), "Pause"] : [icon("play"), "Best line"]),
        ]
      : button({ id: "edit", onclick: () => edit(game.now.position) }, icon("edit"), "Edit board"));
}

/** @param {Game} game A card over the empty board. */
function ending({ start, played }) {
  if (played.length === 0) return null;
  const perfect = played.length === start.distance;
  const at = currentCase();
  return h("div", { id: "win", class: classes(perfect && "perfect") },
    h("p", { class: "stars", "aria-hidden": true }, [...(perfect ? "★★★" : "★")].map((star, i) => h("span", { "--order": i }, star))),
    h("p", { class: "cheer" }, perfect ? "Perfect!" : "Solved!"),
    h("p", {}, perfect ? `${counted(played.length, "move")}, the fewest possible` : `${played.length} moves. It can be done in ${start.distance}.`),
    h("div", { class: "row" },
      !perfect && button({ id: "again", onclick: restart }, "Try again"),
      at && at.number < at.count
        ? button({ id: "win-next", class: "primary", onclick: () => stepCase(1) }, "Next case")
        : button({ id: "win-next", class: "primary", onclick: nextPuzzle }, "Next puzzle")));
}

function onward() {
  const { size, pieces, level } = state.place;
  const at = currentCase();
  return h("div", { id: "onward" },
    at && h("div", { id: "cases", class: "row" },
      button({ id: "previous-case", "aria-label": "Previous case", enabled: at.number > 1, onclick: () => stepCase(-1) }, icon("previous")),
      numberBox("case", "Case", at.number, at.count, openCase),
      h("span", {}, `of ${grouped(at.count)}`),
      button({ id: "next-case", "aria-label": "Next case", enabled: at.number < at.count, onclick: () => stepCase(1) }, icon("next"))),
    h("div", { id: "puzzle", class: "row" },
      button({ id: "next", class: "primary", onclick: nextPuzzle }, "Next puzzle"),
      viewLink("puzzles", `${size}×${size}, ${counted(Number(pieces), "piece")}, ${level}`, { title: "Choose other puzzles" })));
}

/** @param {Failure} failure */
function obstacle({ status }) {
  if (status === 400) return "This link needs mending";
  return status === 404 ? "No table for this board" : "The board cannot be shown";
}

/** @param {Failure} failure */
function problem(failure) {
  const { p, moves } = state.place;
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const form = new FormData(/** @type {HTMLFormElement} */ (event.currentTarget));
    begin({ p: String(form.get("p")).trim(), moves: String(form.get("moves") ?? "").replace(/\s/g, "") });
  };
  /** @type {(name: string, label: string, value: string) => import("../markup.js").Child} */
  const box = (name, label, value) =>
    h("label", { class: "field" }, label, h("input", { id: `mend-${name}`, name, value, pattern: name === "p" ? ".*\\S.*" : undefined, required: name === "p" ? "" : undefined, spellcheck: false, autocapitalize: "off" }));
  return h("div", { id: "problem" },
    trouble(failure),
    failure.status === 400 && h("form", { key: p + moves, onsubmit },
      box("p", "Position", p),
      moves && box("moves", "Moves", moves),
      h("p", { class: "aside" }, "A position is its rows joined by slashes, as in x2o/ooo/oo1: x is the exit, and o an empty cell."),
      h("button", { id: "mend" }, "Open it")),
    isDrawable(p) && button({ id: "edit", onclick: () => edit(p) }, "Edit board"));
}
