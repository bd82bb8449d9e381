"""Scores an estimate of the distance against whole tables.

    exitgrid export --out contest.npz
    python3 score_heuristic.py contest.npz errors.png

Put your own in estimate(). The exit code is 1 if it is ever too high.
"""

from __future__ import annotations

import sys
from collections import Counter
from itertools import combinations
from typing import Sequence

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

Numbers = NDArray[np.int16]


def estimate(rows: Sequence[Numbers], columns: Sequence[Numbers]) -> Numbers:
    """Takes each piece's offsets from the exit, the smallest piece's first, for many positions at once.

    This one is the Manhattan sum, plus 2 for each larger piece on a smaller one's straight way out.
    """
    steps = [np.abs(row) + np.abs(column) for row, column in zip(rows, columns)]
    total: Numbers = np.sum(steps, axis=0, dtype=np.int16)
    for smaller, larger in combinations(range(len(steps)), 2):
        apart = np.abs(rows[smaller] - rows[larger]) + np.abs(columns[smaller] - columns[larger])
        is_straight = (rows[smaller] == 0) | (columns[smaller] == 0)
        total[is_straight & (apart + steps[larger] == steps[smaller])] += 2
    return total


def draw(size: int, exit_cell: int, cells: Sequence[int]) -> str:
    """Returns a position in exitgrid's one-line notation."""
    board = ["x" if cell == exit_cell else "o" for cell in range(size * size)]
    for piece, cell in enumerate(cells, 1):
        board[cell] = f"({piece})" if cell == exit_cell else str(piece)
    return "/".join("".join(board[row:row + size]) for row in range(0, size * size, size))


def score(tables: Sequence[NDArray[np.int8]]) -> tuple[Counter[int], str]:
    """Returns how many solvable positions have each error, and the first that is overestimated, if any."""
    errors: Counter[int] = Counter()
    first = ""
    for table in tables:
        size = round(len(table) ** 0.5)
        for exit_cell, distances in enumerate(table):
            cells = np.nonzero(distances >= 0)
            rows = [(cell // size - exit_cell // size).astype(np.int16) for cell in cells]
            columns = [(cell % size - exit_cell % size).astype(np.int16) for cell in cells]
            error = estimate(rows, columns) - distances[cells]
            values, counts = np.unique(error, return_counts=True)
            errors.update(dict(zip(values.tolist(), counts.tolist())))
            if not first and (error > 0).any():
                worst = int(error.argmax())
                board, distance = draw(size, exit_cell, [cell[worst] for cell in cells]), distances[cells][worst]
                first = f"{board} takes {distance}, not {distance + error[worst]}"
    return errors, first


def plot(errors: Counter[int], path: str) -> None:
    figure = Figure(figsize=(6, 3), layout="constrained")
    axes = figure.subplots()
    colours = ["tab:red" if error > 0 else "tab:blue" for error in errors]
    axes.bar(list(errors), list(errors.values()), color=colours, log=True)
    axes.set(xlabel="estimate minus distance", ylabel="positions")
    axes.locator_params(axis="x", integer=True)
    figure.savefig(path)


def main() -> int:
    if len(sys.argv) != 3 or not sys.argv[1].endswith(".npz"):
        print("usage: score_heuristic.py TABLES.npz PLOT.png", file=sys.stderr)
        return 2
    with np.load(sys.argv[1]) as archive:
        # The names sort by size and then by pieces, so the first board is a smallest.
        tables = {name: archive[name] for name in sorted(archive.files)}
    if any(not name.endswith(f"_pieces{table.ndim - 1}") for name, table in tables.items()):
        print("the arrays have no axis for the exit; export them without --exit", file=sys.stderr)
        return 2
    errors, first = score(list(tables.values()))
    plot(errors, sys.argv[2])
    positions, too_high = sum(errors.values()), sum(n for error, n in errors.items() if error > 0)
    print(f"{positions:,} positions: {errors[0]:,} exact, {too_high:,} too high")
    if first:
        print("the smallest:", first)
    return 1 if first else 0


if __name__ == "__main__":
    sys.exit(main())
