// The figures and lists beside the board.

import { valueOf } from "./board.js";
import { byId, counted, make } from "./dom.js";

/** @import {View} from "./board.js" */
/** @typedef {{made: number, par: number, canRedo: boolean, playing: boolean}} Score */

/** @type {(id: string, enabled: boolean) => void} */
const enable = (id, enabled) => byId(id).setAttribute("aria-disabled", String(!enabled));

/**
 * @param {View} view
 * @param {Score} score
 */
export function drawPanel(view, { made, par, canRedo, playing }) {
  const { distance, moves } = view.analysis;
  const open = view.values || distance === 0;
  let verdict = view.values ? `Win in ${counted(distance, "move")}` : "Your move";
  if (distance <= 0) verdict = distance < 0 ? "No way to win" : "Solved";
  byId("verdict").textContent = verdict;
  byId("made").textContent = String(made);
  byId("par").textContent = par < 0 ? "none" : String(par);
  byId("wasted").textContent = open && par >= 0 ? String(made + distance - par) : "–";
  byId("best").hidden = !view.values || moves.length === 0;
  byId("line").textContent = moves.join(" ");
  byId("autoplay").textContent = playing ? "Pause" : "Play best line";
  enable("restart", made > 0);
  enable("undo", made > 0);
  enable("redo", canRedo);
  enable("hint", distance > 0);
  enable("autoplay", distance > 0);
  drawOptions(view);
}

/** @param {View} view */
function drawOptions(view) {
  const list = byId("options");
  const hadFocus = list.contains(document.activeElement);
  // Best first would give the answer away.
  const options = [...view.analysis.options];
  if (!view.values) options.sort((a, b) => a.move.localeCompare(b.move));
  const items = options.map((option) => {
    const { best, shown, spoken } = valueOf(option, view);
    const attributes = { type: "button", class: best ? "best" : "", "data-move": option.move, "aria-label": `${option.move}: ${spoken}` };
    return make("li", {}, make("button", attributes, shown ? `${option.move} ${shown}` : option.move));
  });
  list.replaceChildren(...(items.length > 0 ? items : [make("li", { class: "aside" }, "none")]));
  if (hadFocus) (list.querySelector("button") ?? byId("board")).focus({ preventScroll: true });
}
