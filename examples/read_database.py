"""Answer a judge file from an exitgrid database in the default coding, as docs/format.md describes it.

Usage: python3 read_database.py TABLES.db < cases.in
"""
from __future__ import annotations

import mmap
import struct
import sys
import zlib
from functools import lru_cache, reduce
from itertools import combinations, islice
from typing import Iterator, Sequence

Cell = tuple[int, int]
Block = dict[tuple[int, Cell, Cell], dict[Cell, int]]  # (slab, piece 3, piece 2) -> piece 1 -> residual


class DatabaseError(Exception):
    """The file cannot give the answer."""


def manhattan(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def turn(size: int, cells: Sequence[Cell]) -> list[Cell]:
    """Rotate or reflect so that the exit, cells[0], comes first, and then the greatest piece, cells[-1]."""
    views = [list(cells), [(c, r) for r, c in cells]]
    views += [[(size + 1 - r, c) for r, c in view] for view in views]
    views += [[(r, size + 1 - c) for r, c in view] for view in views]
    return min(views, key=lambda view: (view[0], view[-1]))


def read_set(data: Iterator[int], rows: int) -> list[Cell]:
    columns = [(r, next(data)) for r in range(8) if rows >> r & 1]
    return [(r + 1, c + 1) for r, bits in columns for c in range(8) if bits >> c & 1]


@lru_cache(maxsize=256)  # Boards with pieces taken off keep coming back to the same few blocks.
def decode(value: bytes, slabs: int) -> Block:
    data = iter(value)
    count = 0
    for i, byte in enumerate(data):
        count |= (byte & 0x7F) << 7 * i
        if byte < 0x80:
            break
    words = [(slab, sheet, word) for slab in range(slabs)
             for sheet in read_set(data, next(data)) for word in read_set(data, next(data))]
    patterns = []
    for _ in range(count):
        rows = next(data)
        patterns.append({cell: 1 if rows else next(data) for cell in read_set(data, rows or next(data))})
    width = (count - 1).bit_length()
    references = int.from_bytes(bytes(data), "little")
    return {word: patterns[references >> i * width & (1 << width) - 1] for i, word in enumerate(words)}


class Database:
    """Raises DatabaseError for what is wrong with the file, and ValueError for what is wrong with a board."""

    def __init__(self, path: str) -> None:
        try:
            with open(path, "rb") as file:
                self._file = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            magic, _, self._page_size = struct.unpack_from("<III", self._file, 16)
        except (ValueError, struct.error):  # Empty, or too short for a meta.
            magic = 0
        if magic != 0xED0CDAED:
            raise DatabaseError("not an exitgrid database")
        _, root = max(self._meta(0), self._meta(1))
        bucket = self._find(root * self._page_size, b"exitgrid")
        if bucket is None:
            raise DatabaseError("not an exitgrid database")
        self._root = int.from_bytes(self._file[bucket][:8], "little") * self._page_size or bucket.start + 16
        header = self._record(b"\0format")
        if len(header) < 12 or header[:8] != b"exitgrid":
            raise DatabaseError("not an exitgrid database")
        version = int.from_bytes(header[8:12], "big")
        if version > 2:
            raise DatabaseError(f"the database has format {version}, and this reader knows only 1 and 2")
        tables = self._record(b"\0tables")
        self._codings = {tables[i - 4:i]: tables[i] for i in range(4, len(tables), 5)}

    def distance(self, size: int, exit: Cell, pieces: Sequence[Cell]) -> int:
        """The fewest moves that win, or -1. Cells are (row, column) from 1, and the smallest piece is first."""
        if not 1 <= size <= 8 or not all(1 <= n <= size for cell in (exit, *pieces) for n in cell):
            raise ValueError("illegal board: the size must be 1 to 8, with the exit and every piece on the board")
        # Blocks do not say which boards are illegal, so a lookup would give a plausible number.
        if any(manhattan(a, b) < 2 for a, b in combinations(pieces, 2)):
            raise ValueError("illegal board: two pieces are adjacent or share a cell")

        @lru_cache(maxsize=None)
        def detours(rest: tuple[Cell, ...]) -> int:
            if not rest:
                return 0
            return self._residual(size, exit, rest) + max(detours(rest[:i] + rest[i + 1:]) for i in range(len(rest)))

        total = detours(tuple(pieces))
        return -1 if total >= 127 else sum(manhattan(piece, exit) for piece in pieces) + 2 * total

    def _residual(self, size: int, exit: Cell, pieces: Sequence[Cell]) -> int:
        exit, *pieces = turn(size, [exit, *pieces])
        name = bytes([size, *exit, len(pieces)])
        if self._codings.get(name) != 1:
            problem = {None: "is missing", 2: "is compact"}.get(self._codings.get(name), "has an unknown coding")
            raise DatabaseError(f"the table of size {size}, exit {exit[0]},{exit[1]}, pieces {len(pieces)} {problem}")
        slab = sum(((r - 1) * size + c - 1) * size ** (2 * i) for i, (r, c) in enumerate(pieces[3:]))
        slabs = 1 if len(pieces) <= 3 else 8 if size <= 6 else 2
        try:
            block = decode(self._record(name + b"b" + (slab // slabs).to_bytes(4, "big")), slabs)
        except (StopIteration, IndexError):
            raise DatabaseError("damaged database: a block is malformed") from None
        first, second, third = [*pieces, exit, exit][:3]
        return block.get((slab % slabs, third, second), {}).get(first, 0)

    def _record(self, key: bytes) -> bytes:
        where = self._find(self._root, key)
        if where is None:
            raise DatabaseError(f"damaged database: record {key.hex()} is missing")
        value = self._file[where]
        if zlib.crc32(key + value[:-4]).to_bytes(4, "big") != value[-4:]:
            raise DatabaseError(f"damaged database: record {key.hex()} fails its checksum")
        return value[:-4]

    def _meta(self, page: int) -> tuple[int, int]:
        meta = self._file[page * self._page_size + 16:page * self._page_size + 80]
        fnv = reduce(lambda h, byte: (h ^ byte) * 0x100000001B3 % 2**64, meta[:56], 0xCBF29CE484222325)
        if fnv.to_bytes(8, "little") != meta[56:]:
            raise DatabaseError("damaged database: a meta page fails its checksum")
        root, pages, transaction = struct.unpack_from("<16xQ16xQQ", meta)
        if pages * self._page_size > len(self._file):
            raise DatabaseError("damaged database: the file is cut short")
        return transaction, root

    def _find(self, start: int, key: bytes) -> slice | None:
        """Where in the file a key's value lies, searching down from the page that begins at byte `start`."""
        try:
            for _ in range(64):  # Damaged branches can form a loop.
                kind, count = struct.unpack_from("<8xHH", self._file, start)
                if kind not in (1, 2):
                    break
                for at in reversed(range(start + 16, start + 16 + 16 * count, 16)):
                    offset, length, last = struct.unpack_from("<IIQ" if kind == 1 else "<4xIII", self._file, at)
                    end = at + offset + length
                    if kind == 2 and self._file[at + offset:end] == key:
                        return slice(end, end + last)
                    if kind == 1 and self._file[at + offset:end] <= key:
                        start = last * self._page_size
                        break
                else:
                    return None
        except (struct.error, OverflowError):
            pass
        raise DatabaseError("damaged database: a page is malformed")


def read_number(words: Iterator[str]) -> int:
    word = next(words, "")
    if not word.isdecimal() or len(word) > 9:
        raise ValueError(f"expected a number in the input, not {word[:20] or 'its end'}")
    return int(word)


def read_cases(text: str) -> Iterator[tuple[int, Cell, list[Cell]]]:
    words = iter(text.split())
    for case in range(1, read_number(words) + 1):
        size, count = read_number(words), read_number(words)
        rows = list(islice(words, size))
        found = sorted((mark, (r, c)) for r, row in enumerate(rows, 1) for c, mark in enumerate(row, 1) if mark != "o")
        marks = "".join(mark for mark, _ in found)
        if len(rows) != size or any(len(row) != size for row in rows) or marks != "123456789"[:count] + "x":
            raise ValueError(f"case {case}: expected N M, then N rows of N cells with one x and the pieces 1 to M")
        yield size, found[-1][1], [cell for _, cell in found[:-1]]


if __name__ == "__main__":
    try:
        if len(sys.argv) != 2:
            raise ValueError("usage: python3 read_database.py TABLES.db < cases.in")
        database = Database(sys.argv[1])
        for board in read_cases(sys.stdin.read()):
            print(database.distance(*board))
    except (DatabaseError, OSError, ValueError) as error:
        print(f"read_database.py: {error}", file=sys.stderr)
        sys.exit(2)
