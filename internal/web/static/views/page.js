// The whole page, from the state.

import { cancel } from "../actions/errand.js";
import { reload } from "../actions/gestures.js";
import { awaitedWork } from "../answers.js";
import { h } from "../markup.js";
import { state, update } from "../state.js";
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

const iconURL = new URL("../icon.svg", import.meta.url).href;

/** @param {{doing: string, share?: number}} work */
const busy = ({ doing, share }) =>
  h("p", { id: "busy" },
    h("span", {}, doing, share !== undefined && h("progress", { value: share, "aria-label": doing })),
    button({ id: "cancel", onclick: cancel }, "Cancel"));

/** The address and the tab's storage hold the game, so a reload keeps it. */
const offer = () =>
  h("p", { id: "offer", role: "status" },
    h("span", {}, "A new version is ready. Your game is kept."),
    button({ id: "later", onclick: () => update({ offersVersion: false }) }, "Later"),
    button({ id: "switch", onclick: reload }, "Switch"));

export function page() {
  const { draw, under = state.place.view } = views[state.place.view];
  const content = draw(); // first, since it may ask for something
  const work = awaitedWork() ?? (state.waiting.length > 0 && { doing: "Working…" });
  const tabs = Object.entries(views).map(([view, about]) => !about.under && viewLink(view, about.name, { id: `to-${view}`, "aria-current": view === under ? "page" : undefined }));
  return [
    h("header", { class: "unprinted" },
      h("h1", {}, h("img", { src: iconURL, alt: "", width: 28, height: 28 }), h("span", {}, "exitgrid")),
      h("nav", { "aria-label": "Views" }, tabs),
      h("div", { id: "bars" }, state.offersVersion && offer(), work && busy(work))),
    h("main", { tabindex: -1 }, content),
  ];
}
