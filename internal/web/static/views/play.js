// The game that the address holds, or what stands in its way.

import { currentCase, openCase, stepCase } from "../actions/cases.js";
import { edit } from "../actions/draft.js";
import { retry } from "../actions/errand.js";
import { begin, follow } from "../actions/history.js";
import { hint, isOver, isPlaying, redo, restart, toggleLine, undo, undone } from "../actions/play.js";
import { nextPuzzle } from "../actions/puzzles.js";
import { linkIn } from "../address.js";
import { askGame, parOf } from "../answers.js";
import { classes, h } from "../markup.js";
import { isDrawable, nameMove, parse, smallest } from "../notation.js";
import { state } from "../state.js";
import { counted, grouped } from "../words.js";
import { picture } from "./board.js";
import { analysis, help } from "./notes.js";
import { button, icon, message, numberBox, repeats, showsValues, trouble, valuesSwitch, viewLink } from "./parts.js";
import { board } from "./stage.js";

/** @import {Failure, Game} from "../api.js" */

export function playView() {
  const { value: game, failure } = askGame();
  const { p, moves } = state.place;
  const still = !game && !moves && isDrawable(p) && picture(p, { key: "still", class: "board" });
  // A game whose search has failed can still be played.
  const obstacle = game ? undefined : failure;
  const bare = obstacle && !still;
  return h("div", { key: "play", class: classes("play", bare && "bare") },
    h("div", { id: "headline" }, h("h2", { id: "verdict" }, verdict(game, failure)), !obstacle && valuesSwitch()),
    obstacle ? problem(obstacle) : score(game),
    !bare && h("div", { id: "stage", "--size": (game?.position ?? p).split("/").length }, game ? [board(game), isOver(game) && ending(game)] : still || h("span", { class: "board" })),
    message("status", state.remark ?? (game ? { text: progress(game, failure) } : null)),
    !obstacle && controls(game, failure),
    onward(),
    h("div", { id: "notes" }, game && analysis(game), help()));
}

/**
 * @param {Game} [game]
 * @param {Failure} [failure]
 */
function verdict(game, failure) {
  if (!game) return failure ? (failure.status === 400 ? "This link needs mending" : "The board cannot be shown") : "Loading…";
  if (isOver(game)) return game.played.length > 0 ? "Solved" : "An empty board";
  if (game.values && game.values.distance < 0) return "No way to win";
  if (!showsValues() || (failure && !game.values)) return "Your move";
  return game.values ? `Win in ${counted(game.values.distance, "move")}` : "Searching…";
}

/** @param {Game} game Says what has just happened. */
function event(game) {
  const { played, position, values } = game;
  const [last, layout] = [played.at(-1), parse(position)];
  if (state.step === "restart") return "Every move is undone.";
  if (state.step === "undo") return `Move undone: ${nameMove(undone(game))}.`;
  if (!last) return `Get every piece out in the fewest moves, ${smallest(layout)} first. No two may ever share an edge.`;
  if (!layout.pieces.has(Number(last[0]))) return `Piece ${last[0]} is out.`;
  const wasted = showsValues() && values && values.distance > values.previous ? ", which wastes 2 moves" : "";
  return `${state.step ? "Moved" : "The last move was"} ${nameMove(last)}${wasted}.`;
}

/**
 * @param {Game} game
 * @param {Failure} [failure] of its search
 */
function progress(game, failure) {
  const { played, values } = game;
  if (isOver(game)) return played.length > 0 ? `Solved in ${counted(played.length, "move")}${comparison(game)}` : "There is no piece to move. Add some, or take a puzzle.";
  const wished = state.wish && { hint: "hint", line: "best line" }[state.wish];
  if (failure) return `The search has stopped. ${wished ? `For the ${wished}, search again.` : failure.message}`;
  if (wished && !values?.after) return `The ${wished} will come when the search ends.`;
  if (values && values.distance < 0) return "No sequence of moves gets every piece out. Edit this board, or take another puzzle.";
  return showsValues() && values && (state.step || played.length > 0) ? `${event(game)} ${counted(values.distance, "move")} to go.` : event(game);
}

/** @param {Game} game one that is over */
function comparison({ start, played }) {
  const par = parOf(start);
  if (par === undefined) return ".";
  return played.length === par ? ". There is no better way." : `, but there is a better way: ${par}.`;
}

/** @param {Game} [game] */
function score(game) {
  const [made, par, left] = game ? [game.played.length, parOf(game.start), game.values?.distance] : [];
  const isKnown = made !== undefined && par !== undefined && left !== undefined;
  /** @type {(id: string, name: string, value?: string | number) => import("../markup.js").Child} */
  const figure = (id, name, value) => h("div", {}, h("dt", {}, name), h("dd", { id }, String(value ?? "–")));
  return h("dl", { id: "score" },
    figure("made", "Your moves", made),
    figure("par", "Best possible", par === -1 ? "none" : par),
    figure("wasted", "Wasted", isKnown && par >= 0 && (showsValues() || left === 0) ? made + left - par : undefined));
}

/**
 * One that looks disabled still acts, since a move that is on its way may give it something to do.
 * @type {(attributes: import("../markup.js").Attributes, enabled: boolean, sign: Parameters<typeof icon>[0], text: string) => import("../markup.js").Child}
 */
const control = (attributes, enabled, sign, text) => h("button", { type: "button", ...attributes, "aria-disabled": enabled ? undefined : true }, icon(sign), text);

/**
 * @param {Game} [game]
 * @param {Failure} [failure] of its search
 */
function controls(game, failure) {
  const [hasMoved, hasLine] = [Boolean(game?.played.length), Boolean(game && !isOver(game))];
  const winnable = !game || (parOf(game.start) ?? 1) > 0;
  const pauses = isPlaying() || state.wish === "line";
  const steps = [
    control({ id: "restart", onclick: restart }, hasMoved, "restart", "Restart"),
    control({ id: "undo", ...repeats, onclick: undo }, hasMoved, "undo", "Undo"),
    control({ id: "redo", ...repeats, onclick: redo }, Boolean(game && undone(game)), "redo", "Redo"),
  ];
  if (!winnable) return h("div", { id: "controls" }, game.legal.length > 0 && steps, button({ id: "edit", onclick: () => edit(game.position) }, icon("edit"), "Edit board"));
  return h("div", { id: "controls" },
    steps,
    failure
      ? button({ id: "retry", onclick: retry }, icon("hint"), "Search again")
      : [
          control({ id: "hint", onclick: hint }, hasLine, "hint", "Hint"),
          control({ id: "autoplay", onclick: toggleLine }, hasLine, pauses ? "pause" : "play", pauses ? "Pause" : "Best line"),
        ]);
}

/** @param {Game} game A card over the empty board. Only the player's own moves earn stars, and none until the best is known. */
function ending({ start, played }) {
  if (played.length === 0) return null;
  const [par, watched, at] = [parOf(start), state.place.watched === "yes", currentCase()];
  const isShortest = played.length === par;
  const [stars, cheer] = watched ? ["", "End of the line"] : isShortest ? ["★★★", "Perfect!"] : [par === undefined ? "" : "★", "Solved!"];
  const against = isShortest ? ", the fewest possible" : par === undefined ? ". The best is not known yet." : `. It can be done in ${par}.`;
  return h("div", { id: "win" },
    stars && h("p", { class: "stars", "aria-hidden": true }, [...stars].map((star, i) => h("span", { "--order": i }, star))),
    h("p", { class: "cheer" }, cheer),
    h("p", {}, counted(played.length, "move") + against),
    h("div", { class: "row" },
      (watched || !isShortest) && button({ id: "again", onclick: restart }, watched ? "Try it yourself" : "Try again"),
      at && at.number < at.count
        ? button({ id: "win-next", class: "primary", onclick: () => stepCase(1) }, "Next case")
        : button({ id: "win-next", class: "primary", onclick: nextPuzzle }, "Next puzzle")));
}

function onward() {
  const { size, pieces, level } = state.place;
  const at = currentCase();
  return h("div", { id: "onward" },
    at && h("div", { id: "cases", class: "row" },
      button({ id: "previous-case", ...repeats, "aria-label": "Previous case", enabled: at.number > 1, onclick: () => stepCase(-1) }, icon("previous")),
      numberBox("case", "Case", at.number, at.count, openCase),
      h("span", {}, `of ${grouped(at.count)}`),
      button({ id: "next-case", ...repeats, "aria-label": "Next case", enabled: at.number < at.count, onclick: () => stepCase(1) }, icon("next"))),
    h("div", { id: "puzzle", class: "row" },
      button({ id: "next", class: "primary", onclick: nextPuzzle }, "Next puzzle"),
      viewLink("puzzles", `${size}×${size}, ${counted(Number(pieces), "piece")}, ${level}`, { title: "Choose other puzzles" })));
}

/** @param {Failure} failure */
function problem(failure) {
  const { p, moves } = state.place;
  /** @param {SubmitEvent} submit */
  const onsubmit = (submit) => {
    submit.preventDefault();
    const form = new FormData(/** @type {HTMLFormElement} */ (submit.currentTarget));
    const typed = String(form.get("p")).trim();
    const link = linkIn(typed);
    if (link) follow(link);
    else begin({ p: typed, moves: String(form.get("moves") ?? "").replace(/\s/g, "") });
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
