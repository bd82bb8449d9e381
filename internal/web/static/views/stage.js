// The board in play.

import { grab, singleClick } from "../actions/gestures.js";
import { choose, chosenPiece, pause, play } from "../actions/play.js";
import { classes, h } from "../markup.js";
import { describe, directions, nameCell, nameMove, parse, same, smallest, step } from "../notation.js";
import { state } from "../state.js";
import { counted } from "../words.js";
import { cells, on } from "./board.js";
import { button, icon } from "./parts.js";

/** @import {Game, Option} from "../api.js" */
/** @import {Layout} from "../notation.js" */

export const showsValues = () => state.place.values === "on";

/**
 * Returns a legal move's value as it is shown and as it is spoken.
 * @param {Game} game
 * @param {Option} option
 */
export function valueOf({ now }, { move, distance }) {
  if (!showsValues()) return { best: false, shown: "", spoken: nameMove(move) };
  const best = distance === now.distance - 1;
  const spoken = `${nameMove(move)}, ${distance < 0 ? "no win" : `${counted(distance, "move")} left`}${best ? ", best" : ""}`;
  return { best, spoken, shown: distance < 0 ? "∞" : `${distance}${best ? "★" : ""}` };
}

/** @param {Game} game */
export function board(game) {
  const layout = parse(game.now.position);
  const attributes = {
    id: "board",
    key: game.start.position, // pieces slide within a game, and not from one to the next
    class: classes("board", game.now.options.some((o) => same(target(layout, o.move), layout.exit)) && "covered"),
    role: "group",
    "aria-label": describe(layout),
    "--size": layout.size,
    onpointerdown: pause, // at once, so that what is pressed is still there to be clicked
  };
  const labels = [...parse(game.start.position).pieces.keys()];
  return h("div", attributes, cells(layout), labels.map((label) => piece(game, layout, label)), arrows(game, layout));
}

/** @type {(layout: Layout, move: string) => import("../notation.js").Cell} */
const target = (layout, move) => step(layout.pieces.get(Number(move[0])) ?? layout.exit, move[1]);

/**
 * @param {Game} game
 * @param {Layout} layout
 * @param {number} label
 */
function piece(game, layout, label) {
  const cell = layout.pieces.get(label);
  if (!cell) return button({ key: label, class: "piece next gone", inert: "", "aria-hidden": true, ...on(layout.exit) }, String(label));
  const drag = state.drag?.piece === label ? state.drag : null;
  const [next, chosen] = [label === smallest(layout), label === chosenPiece(game)];
  const attributes = {
    key: label,
    class: classes("piece", next && "next", chosen && "chosen", drag && "held", label === state.remark?.blocker && "blocker"),
    "data-piece": label,
    "aria-pressed": chosen,
    "aria-label": `Piece ${label}, ${nameCell(cell)}${next ? ", next to leave" : ""}`,
    ...on({ row: cell.row + (drag?.rows ?? 0), column: cell.column + (drag?.columns ?? 0) }),
    onpointerdown: (/** @type {PointerEvent} */ event) => grab(event, label, layout.size),
    onclick: () => choose(label),
  };
  return button(attributes, String(label));
}

/**
 * Puts each legal move on the cell that it leads to, and the chosen piece's blocked ones too.
 * The list beside the board is the way to them by the Tab key.
 * @param {Game} game
 * @param {Layout} layout
 */
function arrows(game, layout) {
  /** @type {(move: string, spoken: string, kind: string) => import("../markup.js").Attributes} */
  const arrow = (move, spoken, kind) => ({
    key: move,
    class: classes("move", kind),
    tabindex: -1,
    "data-move": move,
    "aria-label": spoken,
    title: spoken,
    "--turn": `${directions[move[1]].turn}deg`,
    ...on(target(layout, move)),
    onclick: singleClick(() => play(move)),
  });
  const legal = inMoveOrder(game.now.options).map((option) => {
    const { best, shown, spoken } = valueOf(game, option);
    return button(arrow(option.move, spoken, classes(best && "best", option.move === state.remark?.hint && "hinted")), icon("arrow"), shown);
  });
  const blocked = game.now.blocked.filter(({ move }) => Number(move[0]) === chosenPiece(game));
  return [legal, blocked.map(({ move, by }) => button(arrow(move, `${nameMove(move)}, blocked by piece ${by}`, "blocked"), icon("cross")))];
}

/** @param {Option[]} options The API lists the best first, which would give the answer away. */
export const inMoveOrder = (options) => [...options].sort((a, b) => a.move.localeCompare(b.move));
