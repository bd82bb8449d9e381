// What there is to read beside the board.

import { edit } from "../actions/draft.js";
import { choose, pause, play } from "../actions/play.js";
import { classes, h } from "../markup.js";
import { directions, parse } from "../notation.js";
import { nameDetours } from "../words.js";
import { button, repeats, showsValues } from "./parts.js";
import { valueOf } from "./stage.js";

/** @import {Game} from "../api.js" */

export const rules = "A move slides one piece one cell. No two pieces may ever share an edge. The smallest piece leaves when it reaches the exit; the others may cross it.";
export const moveNotation = "1L means piece 1 one cell left; U, D and R are up, down and right.";
export const detours = "A detour is a move away from the exit that even the best line needs.";

/**
 * @param {Game} game
 * @param {string} move
 */
function moveButton(game, move) {
  const { best, shown, spoken } = valueOf(game, move);
  const attributes = { key: move, class: classes(best && "best"), "data-move": move, "aria-label": `${move} ${shown}: ${spoken}` };
  return button({ ...attributes, ...repeats, onfocus: () => choose(Number(move[0])), onclick: () => play(move) }, move, shown && h("small", {}, ` ${shown}`));
}

/** @param {Game} game Each move keeps one place for the whole game, so a second click never meets another. */
const moveGrid = (game) =>
  h("ul", { id: "options", onpointerdown: pause },
    [...parse(game.start).pieces.keys()].map((piece) =>
      h("li", { key: piece }, Object.keys(directions).map((direction) => (game.legal.includes(piece + direction) ? moveButton(game, piece + direction) : h("span", { key: direction }))))));

/** @param {Game} game */
export const bestLine = ({ values }) =>
  showsValues() && values?.line && values.distance > 0 && [h("h3", { key: "line" }, "A best line"), h("p", { id: "line", class: "moves" }, values.line.join(" "))];

/** @param {Game} game */
export function analysis(game) {
  const { values, legal, position } = game;
  if (legal.length === 0) return null;
  return h("section", { id: "analysis", class: "card" },
    h("h3", {}, "Legal moves"),
    moveGrid(game),
    h("p", { class: "aside" }, moveNotation, showsValues() && " A value is the moves left after that one, and ★ marks the best."),
    bestLine(game),
    h("p", { class: "aside" },
      values && values.start > 0 && `This start needs ${nameDetours(values.detours, values.detours)}. `,
      button({ id: "edit-copy", class: "quiet", onclick: () => edit(position) }, "Edit this board")));
}

/** @param {string} name */
export const key = (name) => h("kbd", {}, name);

export const help = () =>
  h("section", { id: "help", class: "card" },
    h("h3", {}, "How to play"),
    h("p", {}, `Get every piece out through the exit in the fewest moves. ${rules}`),
    h("p", { class: "aside" }, `${detours} The more a puzzle has, the harder it is.`),
    h("p", { class: "aside" },
      "Drag a piece, or click an arrow. ", key("1"), "–", key("9"), " choose a piece and the arrow keys move it. ",
      key("Z"), " undoes, ", key("Y"), " redoes and ", key("H"), " hints. ", key("N"), " and ", key("P"), " step through pasted cases."));
