// One-line notation, as far as drawing needs it.

/** @typedef {{row: number, column: number}} Cell */
/** @typedef {{size: number, exit: Cell, pieces: Map<number, Cell>}} Layout */

/** @type {Record<string, {rows: number, columns: number, arrow: string, word: string}>} */
export const directions = {
  U: { rows: -1, columns: 0, arrow: "↑", word: "up" },
  D: { rows: 1, columns: 0, arrow: "↓", word: "down" },
  L: { rows: 0, columns: -1, arrow: "←", word: "left" },
  R: { rows: 0, columns: 1, arrow: "→", word: "right" },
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
    exit: cells[marks.findIndex((mark) => /[x(]/.test(mark))],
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
