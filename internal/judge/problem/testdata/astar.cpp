// An ordinary A*: the estimate is the sum of the pieces' steps to the exit, and the
// positions that were expanded are in a hash set. The manual's table of time limits uses it.
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <unordered_set>
#include <vector>

// A board has a byte for each piece that is left, the smallest lowest: 16 * row + column.
using Board = std::uint64_t;

int side, exitCell;

int steps(int a, int b) { return std::abs(a / 16 - b / 16) + std::abs(a % 16 - b % 16); }
int cellOf(Board board, int piece) { return board >> 8 * piece & 255; }

bool isFree(Board board, int piece, int to) {
    for (int other = 0; cellOf(board, other); other++) {
        if (other != piece && steps(to, cellOf(board, other)) < 2) return false;
    }
    return 1 <= to / 16 && to / 16 <= side && 1 <= to % 16 && to % 16 <= side;
}

int fewestMoves(Board start) {
    int estimate = 0;
    for (int piece = 0; cellOf(start, piece); piece++) estimate += steps(cellOf(start, piece), exitCell);
    std::unordered_set<Board> expanded;
    // A move leaves the estimate of the whole win as it is, or adds 2. So two stacks are the queue.
    for (std::vector<Board> now{start}, later; !now.empty(); now.swap(later), estimate += 2) {
        while (!now.empty()) {
            const Board board = now.back();
            now.pop_back();
            if (!board) return estimate;
            if (!expanded.insert(board).second) continue;
            for (int piece = 0; cellOf(board, piece); piece++) {
                for (int direction : {-16, 16, -1, 1}) {
                    const int from = cellOf(board, piece), to = from + direction;
                    if (!isFree(board, piece, to)) continue;
                    const Board after = piece == 0 && to == exitCell ? board >> 8 : board ^ Board(from ^ to) << 8 * piece;
                    (steps(to, exitCell) < steps(from, exitCell) ? now : later).push_back(after);
                }
            }
        }
    }
    return -1;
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
            if ('1' <= mark && mark <= '9') board += Board(cell) << 8 * (mark - '1');
        }
        std::cout << fewestMoves(board) << '\n';
    }
}
