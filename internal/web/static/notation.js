// One-line notation, as far as drawing needs it.

/** @typedef {{row: number, column: number}} Cell */
/** @typedef {{size: number, exit: Cell, pieces: Map<number, Cell>}} Layout */

/** @type {Record<string, {rows: number, columns: number, turn: number, word: string}>} */
export const directions = {
  U: { rows: -1, columns: 0, turn: 0, word: "up" },
  D: { rows: 1, columns: 0, turn: 180, word: "down" },
  L: { rows: 0, columns: -1, turn: 270, word: "left" },
  R: { rows: 0, columns: 1, turn: 90, word: "right" },
};

/** @type {(a: Cell, b: Cell) => boolean} */
export const same = (a, b) => a.row === b.row && a.column === b.column;

/** @type {(cell: Cell) => string} */
export const nameCell = (cell) => `row ${cell.row}, column ${cell.column}`;

/** @type {(move: string) => string} */
export const nameMove = (move) => `piece ${move[0]} ${directions[move[1]].word}`;

/** @type {(size: number) => Cell[]} */
export const cellsOf = (size) => Array.from({ length: size * size }, (_, i) => ({ row: Math.floor(i / size) + 1, column: (i % size) + 1 }));

/** @type {(layout: Layout, cell: Cell) => number | undefined} */
export const pieceAt = (layout, cell) => [...layout.pieces].find(([, at]) => same(at, cell))?.[0];

/** @type {(cell: Cell, direction: string) => Cell} */
export const step = (cell, direction) => ({ row: cell.row + directions[direction].rows, column: cell.column + directions[direction].columns });

/** @type {(size: number, cell: Cell) => Cell} The nearest cell of the board. */
export const clamp = (size, { row, column }) => ({ row: Math.min(Math.max(row, 1), size), column: Math.min(Math.max(column, 1), size) });

/** @type {(layout: Layout) => number} The piece that is next to leave. */
export const smallest = (layout) => Math.min(...layout.pieces.keys());

/** @param {string} text Reports whether parse can take it, which says nothing of the rules. */
export function isDrawable(text) {
  const rows = text.split("/").map((row) => row.replace(/\([1-9]\)/, "x"));
  return rows.length > 1 && rows.length <= 8 && rows.every((row) => row.length === rows.length && /^[ox1-9]+$/.test(row)) && format(parse(text)) === text;
}

/**
 * @param {string} position as the API writes it
 * @returns {Layout} with the pieces in order
 */
export function parse(position) {
  const size = position.split("/").length;
  const marks = position.match(/\(\d\)|[ox\d]/g) ?? [];
  const cells = cellsOf(size);
  /** @type {[number, Cell][]} */
  const pieces = marks.map((mark, i) => [Number(mark.replace(/\D/g, "")), cells[i]]);
  return {
    size,
    exit: cells[marks.findIndex((mark) => /[x(]/.test(mark))] ?? cells[0],
    pieces: new Map(pieces.filter(([label]) => label > 0).sort(([a], [b]) => a - b)),
  };
}

/** @param {Layout} layout */
export function format(layout) {
  const marks = cellsOf(layout.size).map((cell) => {
    const label = pieceAt(layout, cell);
    const mark = same(cell, layout.exit) ? (label ? `(${label})` : "x") : String(label ?? "o");
    return cell.column === 1 && cell.row > 1 ? `/${mark}` : mark;
  });
  return marks.join("");
}

/** @param {Layout} layout */
export function describe(layout) {
  const pieces = [...layout.pieces].map(([label, cell]) => `Piece ${label} on ${nameCell(cell)}.`);
  return [`${layout.size} by ${layout.size} board, exit on ${nameCell(layout.exit)}.`, ...pieces].join(" ");
}
