// The whole page, from the state.

import { cancel } from "../actions/errand.js";
import { awaitedWork } from "../answers.js";
import { h } from "../markup.js";
import { state } from "../state.js";
import { figuresView } from "./figures.js";
import { ownView } from "./own.js";
import { button, viewLink } from "./parts.js";
import { playView } from "./play.js";
import { puzzlesView } from "./puzzles.js";
import { sheetView } from "./sheet.js";

/** @type {Record<string, {name: string, draw: () => import("../markup.js").Child, under?: string}>} */
const views = {
  play: { name: "Play", draw: playView },
  puzzles: { name: "Puzzles", draw: puzzlesView },
  sheet: { name: "A sheet to print", draw: sheetView, under: "puzzles" },
  own: { name: "Your board", draw: ownView },
  figures: { name: "Figures", draw: figuresView },
};

export const title = () => `${state.place.view === "play" ? state.place.p : views[state.place.view].name} · exitgrid`;

export function page() {
  const { draw, under = state.place.view } = views[state.place.view];
  const content = draw(); // first, since it may ask for something
  const doing = awaitedWork()?.doing ?? (state.waiting.length > 0 && "Working…");
  const tabs = Object.entries(views).map(([view, about]) => !about.under && viewLink(view, about.name, { id: `to-${view}`, "aria-current": view === under ? "page" : undefined }));
  return [
    h("header", { class: "unprinted" },
      h("h1", {}, h("img", { src: "icon.svg", alt: "", width: 28, height: 28 }), h("span", {}, "exitgrid")),
      h("nav", { "aria-label": "Views" }, tabs),
      doing && h("p", { id: "busy" }, h("span", {}, doing), button({ id: "cancel", onclick: cancel }, "Cancel"))),
    h("main", { tabindex: -1 }, content),
  ];
}
