// What several views have.

import { retry } from "../actions/errand.js";
import { showValues, visit } from "../actions/history.js";
import { formatAddress } from "../address.js";
import { classes, h } from "../markup.js";
import { state } from "../state.js";
import { howToBuild } from "../transport.js";

/** @import {Answer} from "../answers.js" */
/** @import {Failure} from "../api.js" */
/** @import {Attributes, Child} from "../markup.js" */
/** @import {Remark} from "../state.js" */

const strokes = {
  arrow: "M12 20V5M5.5 11.5 12 5l6.5 6.5",
  cross: "m7 7 10 10M17 7 7 17",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  redo: "m15 4 5 5-5 5m5-5H10a5.5 5.5 0 0 0 0 11h4",
  restart: "M6 5v14M19 5l-9 7 9 7z",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  play: "m7 4 13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  edit: "m4 20 1-5L16 4l4 4L9 19z",
  previous: "m15 5-7 7 7 7",
  next: "m9 5 7 7-7 7",
};

/** @param {keyof strokes} name */
export const icon = (name) => h("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: strokes[name] }));

/** Marks a button that takes one step, and so two for a double click. On any other, that counts once. */
export const repeats = { "data-repeats": "" };

/**
 * A button that is not enabled keeps the focus, and so does not lose the keyboard its place.
 * @type {(attributes: Attributes & {enabled?: boolean}, ...children: Child[]) => Child}
 */
export const button = ({ enabled = true, onclick, ...attributes }, ...children) =>
  h("button", { type: "button", ...attributes, "aria-disabled": enabled ? undefined : true, onclick: enabled ? onclick : undefined }, children);

/**
 * A link that acts within the page, unless it is to be opened in another tab.
 * @type {(to: Partial<typeof state.place>, act: () => void, attributes: Attributes, ...children: Child[]) => Child}
 */
export function link(to, act, attributes, ...children) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    act();
  };
  return h("a", { ...attributes, href: formatAddress({ ...state.place, seed: "", ...to }), onclick }, children);
}

/** @type {(view: string, text: string, attributes?: Attributes) => Child} */
export const viewLink = (view, text, attributes = {}) => link({ view }, () => visit({ view }), attributes, text);

/** @type {(event: Event) => HTMLInputElement} */
export const field = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);

/**
 * A value that is not among the choices is shown, but cannot be chosen again.
 * @type {(id: string, label: string, choices: (string | number)[], value: string, choose: (value: string) => void) => Child}
 */
export function select(id, label, choices, value, choose) {
  const offered = choices.map(String);
  const options = [...new Set([...offered, value])].map((c) => h("option", { key: c, disabled: offered.includes(c) ? undefined : "" }, c));
  return h("label", { key: id, class: "field" }, label, h("select", { id, value, onchange: (/** @type {Event} */ event) => choose(field(event).value) }, options));
}

export const showsValues = () => state.place.values === "on";

export function valuesSwitch() {
  const onchange = (/** @type {Event} */ event) => showValues(field(event).checked);
  return h("label", { class: "switch" }, h("input", { id: "values", type: "checkbox", checked: showsValues(), onchange }), "Show values");
}

/** @type {(id: string, label: string, value: number, most: number, choose: (value: number) => void) => Child} */
export function numberBox(id, label, value, most, choose) {
  /** @param {Event} event */
  const onchange = (event) => {
    const number = Math.min(Math.max(Math.round(field(event).valueAsNumber), 1), most) || value;
    field(event).value = String(number);
    if (number !== value) choose(number);
  };
  return h("label", { key: id, class: "field" }, label, h("input", { id, type: "number", min: 1, max: most, value: String(value), onchange }));
}

/** @type {(id: string, remark: Remark | null) => Child} A line that a screen reader speaks. */
export const message = (id, remark) => h("p", { id, role: "status", class: classes("message", remark?.alarm && "alarm") }, remark?.text);

/** @type {(command: string, purpose?: string) => Child} */
export const commandToRun = (command, purpose = howToBuild) =>
  h("div", { class: "command" },
    h("p", { class: "aside" }, purpose),
    h("code", {}, command.split(" ").map((word, i) => [i > 0 && " ", h("span", {}, word)])));

/**
 * @param {Failure} failure
 * @param {string} words
 */
export const trouble = (failure, words = failure.message) =>
  h("div", { id: "trouble", role: "alert" },
    h("p", {}, words),
    failure.command && commandToRun(failure.command, failure.status === 404 ? howToBuild : "To mend it, run:"),
    failure.status !== 400 && failure.status !== 404 && button({ id: "retry", onclick: retry }, "Try again"));

/**
 * Draws an answer, or why there is none.
 * @template T
 * @param {Answer<T>} answer
 * @param {(value: T) => Child} draw
 */
export function withAnswer({ value, failure }, draw) {
  if (value) return draw(value);
  return failure ? trouble(failure) : h("p", { key: "loading", class: "loading" }, "Loading…");
}
