// Answers a judge file with truth.hpp, and holds each answer to what that allows.
#include <iostream>

#include "../truth.hpp"

int main() try {
    Truth truth;
    int cases = 0, size = 0, count = 0, exit = 0;
    for (std::cin >> cases; cases > 0 && std::cin >> size >> count; cases--) {
        std::vector<int> pieces(count);
        for (int cell = 0; cell < size * size; cell++) {
            char mark = 'o';
            std::cin >> mark;
            if (mark == 'x') exit = cell;
            if ('1' <= mark && mark <= '9') pieces[mark - '1'] = cell;
        }
        const int distance = truth.distance(size, exit, pieces);
        if (!truth.allows(distance, size, exit, pieces) || truth.allows(distance + 1, size, exit, pieces) != (distance < 0)) return 1;
        std::cout << distance << '\n';
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
