// The board in play.

import { dropInPlay, grab } from "../actions/gestures.js";
import { choose, chosenPiece, pause, playFrom } from "../actions/play.js";
import { classes, h } from "../markup.js";
import { describe, directions, nameCell, nameMove, parse, smallest, step } from "../notation.js";
import { state } from "../state.js";
import { counted } from "../words.js";
import { cells, on, onExit, pieceOn } from "./board.js";
import { button, icon, showsValues } from "./parts.js";

/** @import {Game} from "../api.js" */
/** @import {Layout} from "../notation.js" */

/**
 * Returns a legal move's value as it is shown and as it is spoken.
 * @param {Game} game
 * @param {string} move
 */
export function valueOf({ values }, move) {
  if (!showsValues() || !values?.after) return { best: false, shown: "", spoken: nameMove(move) };
  const distance = values.after[move];
  const best = distance === values.distance - 1;
  const spoken = `${nameMove(move)}, ${distance < 0 ? "no win" : `${counted(distance, "move")} left`}${best ? ", best" : ""}`;
  return { best, spoken, shown: distance < 0 ? "∞" : `${distance}${best ? "★" : ""}` };
}

/** @param {Game} game Returns the chosen piece's moves that another forbids. */
const blockedMoves = (game) => Object.keys(game.blocked).filter((move) => Number(move[0]) === chosenPiece(game));

/** @param {Game} game */
export function board(game) {
  const layout = parse(game.position);
  const attributes = {
    id: "board",
    key: game.start, // pieces slide within a game, and not from one to the next
    class: "board",
    role: "group",
    "aria-label": describe(layout),
    "--size": layout.size,
    onpointerdown: pause, // at so that what is pressed is still there to be clicked
  };
  const labels = [...parse(game.start).pieces.keys()];
  return h("div", attributes, cells(layout), labels.map((label) => piece(game, layout, label)), arrows(game, layout));
}

/** @type {(layout: Layout, move: string) => import("../notation.js").Cell} */
const origin = (layout, move) => layout.pieces.get(Number(move[0])) ?? layout.exit;

/** @type {typeof origin} */
const target = (layout, move) => step(origin(layout, move), move[1]);

/**
 * @param {Game} game
 * @param {Layout} layout
 * @param {number} label
 */
function piece(game, layout, label) {
  const cell = layout.pieces.get(label);
  if (!cell) return button({ key: label, class: "piece next gone", inert: "", "aria-hidden": true, ...on(layout.exit) }, String(label));
  const [next, chosen] = [label === smallest(layout), label === chosenPiece(game)];
  const attributes = {
    key: label,
    class: classes("piece", onExit(layout, cell), next && "next", chosen && "chosen", label === state.drag?.piece && "held", label === state.remark?.blocker && "blocker"),
    "data-piece": label,
    "aria-pressed": chosen,
    "aria-label": `Piece ${label}, ${nameCell(cell)}${next ? ", next to leave" : ""}`,
    ...pieceOn(label, cell, state.drag),
    onpointerdown: (/** @type {PointerEvent} */ event) => grab(event, label, layout.size, dropInPlay(cell)),
    onfocus: () => choose(label),
    onclick: () => choose(label), // Safari does not focus a button that is clicked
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
    class: classes("move", onExit(layout, target(layout, move)), kind),
    tabindex: -1,
    "data-move": move,
    "aria-label": spoken,
    title: spoken,
    "--turn": `${directions[move[1]].turn}deg`,
    ...on(target(layout, move)),
    onclick: () => playFrom(move, origin(layout, move)),
  });
  const legal = game.legal.map((move) => {
    const { best, shown, spoken } = valueOf(game, move);
    return button(arrow(move, spoken, classes(best && "best", move === state.remark?.hint && "hinted")), icon("arrow"), shown);
  });
  return [legal, blockedMoves(game).map((move) => button(arrow(move, `${nameMove(move)}, blocked by piece ${game.blocked[move]}`, "blocked"), icon("cross")))];
}
