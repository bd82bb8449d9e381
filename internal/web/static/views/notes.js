// What there is to read beside the board.

import { edit } from "../actions/draft.js";
import { singleClick } from "../actions/gestures.js";
import { pause, play } from "../actions/play.js";
import { classes, h } from "../markup.js";
import { counted } from "../words.js";
import { button } from "./parts.js";
import { inMoveOrder, showsValues, valueOf } from "./stage.js";

/** @import {Game} from "../api.js" */

export const rules = "A move slides one piece one cell. No two pieces may ever share an edge. The smallest piece leaves when it reaches the exit; the others may cross it.";
export const moveNotation = "1L means piece 1 one cell left; U, D and R are up, down and right.";
export const detours = "A detour is a move away from the exit that even the best line needs.";

/** @param {Game} game */
export function analysis(game) {
  const { start, now } = game;
  if (now.options.length === 0) return null;
  const items = (showsValues() ? now.options : inMoveOrder(now.options)).map((option) => {
    const { move } = option;
    const { best, shown, spoken } = valueOf(game, option);
    const attributes = { class: classes(best && "best"), "data-move": move, "aria-label": `${move} ${shown}: ${spoken}`, onclick: singleClick(() => play(move)) };
    return h("li", { key: move }, button(attributes, move, shown && h("small", {}, ` ${shown}`)));
  });
  return h("section", { id: "analysis", class: "card" },
    h("h3", {}, "Legal moves"),
    h("ul", { id: "options", onpointerdown: pause }, items),
    h("p", { class: "aside" }, moveNotation, showsValues() && " A value is the moves left after that one, and ★ marks the best."),
    showsValues() && now.distance > 0 && [h("h3", {}, "A best line"), h("p", { id: "line", class: "moves" }, now.moves.join(" "))],
    start.distance > 0 && h("p", { class: "aside" }, `This start needs ${start.detours > 0 ? counted(start.detours, "detour") : "no detour"}. `, button({ id: "edit-copy", class: "quiet", onclick: () => edit(now.position) }, "Edit this board")));
}

/** @param {string} name */
const key = (name) => h("kbd", {}, name);

export const help = () =>
  h("section", { id: "help", class: "card" },
    h("h3", {}, "How to play"),
    h("p", {}, `Get every piece out through the exit in the fewest moves. ${rules}`),
    h("p", { class: "aside" }, `${detours} The more a puzzle has, the harder it is.`),
    h("p", { class: "aside" },
      "Drag a piece, or click an arrow. ", key("1"), "–", key("9"), " choose a piece and the arrow keys move it. ",
      key("Z"), " undoes, ", key("Y"), " redoes and ", key("H"), " hints. ", key("N"), " and ", key("P"), " step through pasted cases."));
