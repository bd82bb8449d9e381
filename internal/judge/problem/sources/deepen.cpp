// Every move takes a piece one step nearer to the exit, or one step farther: a
// detour. So the answer is the sum of the pieces' steps to the exit, plus two for
// each detour. We try for a win with no detour, then with one, and so on.
//
// Taking a piece off the board never makes the others need more detours. That bound
// prunes nearly all of the search.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <map>
#include <set>
#include <unordered_map>
#include <vector>

// A cell is 16 * row + column, both from 1, and a direction is what it adds to a cell.
constexpr int up = -16, down = 16, left = -1, right = 1;

// A board has a byte for the cell of each piece that is left, the smallest lowest.
using Board = std::uint64_t;

struct Move {
    int piece, direction;
    Board after;
};

struct Bound {
    int least;   // a win takes at least so many detours
    bool exact;  // and so many are enough
};

int side, exitCell;
std::unordered_map<Board, Bound> bounds;

int steps(int a, int b) { return std::abs(a / 16 - b / 16) + std::abs(a % 16 - b % 16); }
int cellOf(Board board, int piece) { return board >> 8 * piece & 255; }
Board at(int cell, int piece) { return static_cast<Board>(cell) << 8 * piece; }
Board leave(Board board) { return cellOf(board, 0) == exitCell ? board >> 8 : board; }
Board without(Board board, int piece) { return leave(board % at(1, piece) + (board >> 8 >> 8 * piece << 8 * piece)); }

// The legal moves that cost so many detours: 0 or 1.
std::vector<Move> moves(Board board, int cost) {
    std::vector<Move> found;
    found.reserve(16);
    for (int piece = 0; cellOf(board, piece); piece++) {
        for (int direction : {up, down, left, right}) {
            const int from = cellOf(board, piece), to = from + direction;
            if (cost != (steps(to, exitCell) > steps(from, exitCell))) continue;
            bool legal = 1 <= to / 16 && to / 16 <= side && 1 <= to % 16 && to % 16 <= side;
            for (int other = 0; legal && cellOf(board, other); other++) {
                legal = other == piece || steps(to, cellOf(board, other)) > 1;
            }
            if (legal) found.push_back({piece, direction, leave(board - at(from, piece) + at(to, piece))});
        }
    }
    return found;
}

// Moves can be taken back. So a board can be won if its smallest piece can get out
// at all, whatever the others' numbers, and the board without it can be won.
bool solvable(Board start) {
    if (!start) return true;
    std::set<std::vector<int>> seen;
    std::multimap<int, Board> nearest{{0, start}};
    while (!nearest.empty()) {
        const Board board = nearest.begin()->second;
        nearest.erase(nearest.begin());
        std::vector<int> cells;
        for (Board rest = board; rest; rest >>= 8) cells.push_back(cellOf(rest, 0));
        std::sort(cells.begin() + 1, cells.end());
        if (!seen.insert(cells).second) continue;
        for (int cost : {0, 1}) {
            for (const Move& move : moves(board, cost)) {
                if (move.after == board >> 8) return solvable(start >> 8);
                nearest.emplace(steps(cellOf(move.after, 0), exitCell), move.after);
            }
        }
    }
    return false;
}

int detours(Board board);

// Whether a board can be won with so many detours. It is never given more than it needs.
bool wins(Board board, int budget) {
    if (!board) return true;
    Bound& bound = bounds[board];
    if (bound.exact) return bound.least <= budget;
    for (int piece = 0; cellOf(board, piece) && bound.least <= budget; piece++) {
        bound.least = std::max(bound.least, detours(without(board, piece)));
    }
    if (bound.least > budget) return false;
    for (int cost = 0; cost <= std::min(budget, 1); cost++) {
        for (const Move& move : moves(board, cost)) {
            if (!wins(move.after, budget - cost)) continue;
            bound = {budget, true};
            return true;
        }
    }
    bound.least = budget + 1;
    return false;
}

// The fewest detours that win a solvable board.
int detours(Board board) {
    const Bound& bound = bounds[board];
    while (!bound.exact && !wins(board, bound.least)) continue;
    return bound.least;
}

#ifdef MOVES
// Prints a win with so many detours, of a board that so many pieces have left.
void printWin(Board board, int budget, int gone) {
    for (int cost = 0; cost <= std::min(budget, 1); cost++) {
        for (const Move& move : moves(board, cost)) {
            if (!wins(move.after, budget - cost)) continue;
            const int d = move.direction;
            std::cout << ' ' << gone + move.piece + 1 << (d == up ? 'U' : d == down ? 'D' : d == left ? 'L' : 'R');
            return printWin(move.after, budget - cost, gone + (move.after == board >> 8));
        }
    }
}

#endif
void answer(Board board) {
    bounds.clear();
    if (!solvable(board)) {
        std::cout << "-1\n";
        return;
    }
    int total = 2 * detours(board);
    for (Board rest = board; rest; rest >>= 8) total += steps(cellOf(rest, 0), exitCell);
    std::cout << total;
#ifdef MOVES
    printWin(board, detours(board), 0);
#endif
    std::cout << '\n';
}

int main() {
    int cases = 0, pieces = 0;
    std::cin >> cases;
    while (cases-- > 0 && std::cin >> side >> pieces) {
        Board board = 0;
        for (int i = 0; i < side * side; i++) {
            const int cell = 16 * (i / side + 1) + i % side + 1;
            char mark = 'o';
            std::cin >> mark;
            if (mark == 'x') exitCell = cell;
            if ('1' <= mark && mark < '1' + pieces) board += at(cell, mark - '1');
        }
        answer(board);
    }
}
