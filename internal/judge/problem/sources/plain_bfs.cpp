// Right, but too slow: a breadth-first search of nearly every position, for each case.
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

// A state has a digit for each piece's cell, in base side * side. A piece that has
// left keeps the exit's cell.
int side, pieces, exitCell;
std::vector<int> place;  // the value of each digit

const int rowStep[] = {-1, 1, 0, 0}, columnStep[] = {0, 0, -1, 1};

int cellOf(int state, int piece) { return state / place[piece] % (side * side); }

int shift(int piece, int direction) { return (rowStep[direction] * side + columnStep[direction]) * place[piece]; }

// Adds the states that are one move on and new, and notes the move that reached each.
void expand(int state, std::vector<signed char>& reachedBy, std::vector<int>& next) {
    int rows[9] = {}, columns[9] = {}, gone = 0;
    for (int piece = 0; piece < pieces; piece++) {
        const int cell = cellOf(state, piece);
        rows[piece] = cell / side;
        columns[piece] = cell % side;
        if (piece == gone && cell == exitCell) gone++;
    }
    for (int piece = gone; piece < pieces; piece++) {
        for (int direction = 0; direction < 4; direction++) {
            const int row = rows[piece] + rowStep[direction], column = columns[piece] + columnStep[direction];
            bool legal = 0 <= row && row < side && 0 <= column && column < side;
            for (int other = gone; legal && other < pieces; other++) {
                legal = other == piece || std::abs(row - rows[other]) + std::abs(column - columns[other]) > 1;
            }
            const int after = state + shift(piece, direction);
            if (legal && reachedBy[after] < 0) {
                reachedBy[after] = static_cast<signed char>(4 * piece + direction);
                next.push_back(after);
            }
        }
    }
}

void answer(int start) {
    int goal = 0, total = 0;
    for (int piece = 0; piece < pieces; piece++) goal += exitCell * place[piece];
    std::vector<signed char> reachedBy(place[pieces], -1);
    reachedBy[start] = 0;
    for (std::vector<int> wave{start}; !wave.empty() && reachedBy[goal] < 0; total++) {
        std::vector<int> next;
        for (int state : wave) expand(state, reachedBy, next);
        wave.swap(next);
    }
    if (reachedBy[goal] < 0) {
        std::cout << "-1\n";
        return;
    }
    std::cout << total;
#ifdef MOVES
    std::string line;
    for (int state = goal; state != start;) {
        const int piece = reachedBy[state] / 4, direction = reachedBy[state] % 4;
        line.insert(0, {' ', static_cast<char>('1' + piece), "UDLR"[direction]});
        state -= shift(piece, direction);
    }
    std::cout << line;
#endif
    std::cout << '\n';
}

int main() {
    int cases = 0;
    std::cin >> cases;
    while (cases-- > 0 && std::cin >> side >> pieces) {
        place.assign(1, 1);
        for (int piece = 0; piece < pieces; piece++) place.push_back(place.back() * side * side);
        int start = 0;
        for (int cell = 0; cell < side * side; cell++) {
            char mark = 'o';
            std::cin >> mark;
            if (mark == 'x') exitCell = cell;
            if ('1' <= mark && mark <= '9') start += cell * place[mark - '1'];
        }
        answer(start);
    }
}
