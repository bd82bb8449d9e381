/** @param {number} n */
export const grouped = (n) => n.toLocaleString("en");

/** @type {(n: number, noun: string) => string} */
export const counted = (n, noun) => `${grouped(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @type {(tables: {size: string, pieces: string}) => string} */
export const nameTables = ({ size, pieces }) => `${size}×${size} with ${counted(Number(pieces), "piece")}`;

/** @param {(string | number)[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items.map(String));

/** @type {(least: number, most: number) => string} */
export function nameDetours(least, most) {
  if (least === most) return most === 0 ? "no detour" : counted(most, "detour");
  return `${least === 0 ? "at most" : least + (least + 1 === most ? " or" : " to")} ${counted(most, "detour")}`;
}
