// The address holds all that its view shows, so that a reload or a shared link gives the same page.

import { isDrawable } from "./notation.js";

export const sizes = [2, 3, 4, 5, 6, 7, 8];
export const labels = [1, 2, 3, 4, 5, 6, 7, 8, 9];
export const levels = ["easy", "medium", "hard", "expert"];
export const mostPuzzles = 60;

/** @param {string} size Returns the numbers of pieces with which a start can be won. */
export const pieceCounts = (size) => labels.slice(0, { 2: 1, 3: 3, 4: 6 }[size]);

/** @type {(pieces: string, size: string) => string} Returns the nearest of those. */
export const fitted = (pieces, size) => String(Math.min(Number(pieces), pieceCounts(size).length));

/** A place with nothing in its address. */
export const home = {
  view: "play",
  // The game.
  p: "x2o/ooo/oo1",
  moves: "",
  values: "on",
  watched: "no",
  case: "",
  // What puzzles are dealt.
  size: "5",
  pieces: "4",
  level: "medium",
  count: "12",
  seed: "",
  // The board being set up.
  draft: "",
  // The table of the figures.
  tableSize: "5",
  tablePieces: "4",
  exit: "",
};

/** @typedef {typeof home} Place */
/** @typedef {keyof Place} Field */

/** @type {Record<string, Field[]>} What the address of each view holds. */
const fields = {
  play: ["p", "moves", "values", "watched", "case", "size", "pieces", "level"],
  puzzles: ["size", "pieces", "level"],
  sheet: ["size", "pieces", "level", "count", "seed"],
  own: ["draft", "values"],
  figures: ["tableSize", "tablePieces", "exit"],
};

/** @type {Partial<Record<Field, string>>} */
const aliases = { draft: "p", tableSize: "size", tablePieces: "pieces" };

/** @param {Field} field */
const parameterOf = (field) => aliases[field] ?? field;

/** @type {(choices: (string | number)[], text: string) => string | false} */
const outside = (choices, text) => !choices.map(String).includes(text) && `one of ${choices.join(", ")}`;

/** @type {Partial<Record<Field, (text: string, place: Place) => string | false>>} Each says what a wrong text must be. The API judges the rest. */
const checks = {
  view: (text) => outside(Object.keys(fields), text),
  values: (text) => outside(["on", "off"], text),
  watched: (text) => outside(["yes", "no"], text),
  size: (text) => outside(sizes, text),
  pieces: (text, { size }) => outside(pieceCounts(size), text),
  level: (text) => outside(levels, text),
  count: (text) => !(/^[1-9]\d?$/.test(text) && Number(text) <= mostPuzzles) && `from 1 to ${mostPuzzles}`,
  seed: (text) => !/^\d{1,18}$/.test(text) && "a number",
  draft: (text) => !isDrawable(text) && `a board such as ${home.p}`,
  tableSize: (text) => outside(sizes, text),
  tablePieces: (text) => outside(labels, text),
};

/**
 * A link often brings the punctuation of its sentence with it.
 * @param {Field} field
 * @param {string} text
 */
function unpunctuated(field, text) {
  const bare = text.replace(/(\(\d\))?[^\p{L}\p{N}]*$/u, "$1");
  return field === "p" && !isDrawable(bare) ? text : bare; // a position may end in dots for empty cells
}

/** What stands for a parameter that cannot be used. Values cannot be unseen, so a doubt hides them. */
const fallback = { ...home, values: "off" };

/** @param {string} text Returns the parameters of a link to the explorer, if the text is one. */
export const linkIn = (text) => text.trim().match(/^[^?\n]*(\?(?:\S*&)?(?:p|view)=[^\s#]*).*$/)?.[1];

/**
 * Returns an address's place, and a sentence on each parameter that it could not take.
 * @param {string} search
 * @param {Place} before has what belongs to the other views
 */
export function parseAddress(search, before) {
  const parameters = new URLSearchParams(search);
  const place = { ...home, ...before };
  /** @type {string[]} */
  const faults = [];
  /** @param {Field} field */
  const read = (field) => {
    const given = parameters.get(parameterOf(field)) ?? "";
    const text = unpunctuated(field, given);
    const expected = given && checks[field]?.(text, place);
    place[field] = expected ? fallback[field] : text || home[field];
    if (expected) faults.push(`The link's ${parameterOf(field)}=${given.slice(0, 80)} was left out: it must be ${expected}.`);
  };
  read("view");
  fields[place.view].forEach(read);
  return { place, faults };
}

export const randomSeed = () => String(Math.floor(Math.random() * 1e9));

/** @type {(place: Place) => Place} Fits the pieces to the size, and gives each opening of the sheet a seed. */
export const complete = (place) => ({
  ...place,
  pieces: fitted(place.pieces, place.size),
  seed: place.view === "sheet" ? place.seed || randomSeed() : "",
});

/** @param {Place} place Until it is touched, the draft is the start of the game. */
export const draftOf = ({ draft, p }) => draft || (isDrawable(p) ? p : home.p);

/** @param {Place} place */
export function formatAddress(place) {
  const texts = { ...place, draft: draftOf(place) };
  /** @type {Field[]} */
  const held = ["view", ...fields[place.view]];
  const given = held.filter((field) => field === "p" || texts[field] !== home[field]);
  return `?${given.map((field) => `${parameterOf(field)}=${encodeURIComponent(texts[field]).replace(/%2F|%2C/g, decodeURIComponent)}`).join("&")}`;
}
