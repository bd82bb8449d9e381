// The address holds the whole game, so that a reload or a shared link gives the same page.

export const sizes = [2, 3, 4, 5, 6, 7, 8];
export const pieceCounts = [1, 2, 3, 4, 5, 6, 7, 8];
export const levels = ["easy", "medium", "hard", "expert"];
export const mostPuzzles = 60;

/** A place with nothing in its address. */
export const home = {
  view: "play",
  p: "x2o/ooo/oo1",
  moves: "",
  values: "on",
  case: "",
  size: "5",
  pieces: "4",
  level: "medium",
  exit: "1,1",
  count: "12",
  seed: "1",
};

/** @typedef {typeof home} Place */

const names = /** @type {(keyof Place)[]} */ (Object.keys(home));

/** @type {(choices: (string | number)[]) => (text: string) => boolean} */
const oneOf = (choices) => (text) => choices.map(String).includes(text);

/** @type {Partial<Record<keyof Place, (text: string) => boolean>>} The API judges p and moves. */
const valid = {
  view: oneOf(["play", "puzzles", "sheet", "own", "figures"]),
  values: oneOf(["on", "off"]),
  size: oneOf(sizes),
  pieces: oneOf(pieceCounts),
  level: oneOf(levels),
  count: (text) => /^[1-9]\d?$/.test(text) && Number(text) <= mostPuzzles,
  seed: (text) => /^\d{1,18}$/.test(text),
};

/** @param {string} search */
export function parseAddress(search) {
  const parameters = new URLSearchParams(search);
  const place = { ...home };
  for (const name of names) {
    const text = parameters.get(name);
    if (text && (valid[name]?.(text) ?? true)) place[name] = text;
  }
  return place;
}

/** @param {Place} place */
export function formatAddress(place) {
  const given = names.filter((name) => name === "p" || place[name] !== home[name]);
  return `?${given.map((name) => `${name}=${encodeURIComponent(place[name]).replace(/%2F|%2C/g, decodeURIComponent)}`).join("&")}`;
}
