// Checks the input on stdin, byte for byte. The exit code is 42 if it is valid, and
// 43, with the cause on stderr, if it is not.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif  // _WIN32

constexpr int maxCases = 200;
constexpr int minSize = 2, maxSize = 6;
constexpr int minPieces = 1, maxPieces = 4;

struct Cell {
    int row, column;
};

int line = 1;

void require(bool holds, const std::string& rule) {
    if (holds) return;
    std::fprintf(stderr, "line %d: %s\n", line, rule.c_str());
    std::exit(43);
}

int peek() { return std::ungetc(std::getchar(), stdin); }

void endLine() {
    require(std::getchar() == '\n', "the line must end here, in LF alone");
    line++;
}

int readNumber(const std::string& what, int least, int most) {
    const bool leadingZero = peek() == '0';
    int n = 0;
    while ('0' <= peek() && peek() <= '9' && n <= most) n = 10 * n + (std::getchar() - '0');
    require(!leadingZero && least <= n && n <= most,
            what + " must be a plain number from " + std::to_string(least) + " to " + std::to_string(most));
    return n;
}

void readCase() {
    const int side = readNumber("the size", minSize, maxSize);
    require(std::getchar() == ' ', "one space must follow the size");
    const int pieces = readNumber("the number of pieces", minPieces, maxPieces);

    std::string missing = "x" + std::string("123456789", pieces);
    std::vector<Cell> taken;
    for (int row = 0; row < side; row++) {
        endLine();
        for (int column = 0; column < side; column++) {
            const int mark = std::getchar();
            if (mark == 'o') continue;
            const size_t at = missing.find(static_cast<char>(mark));
            require(at != std::string::npos, "a cell must be o, the one x, or one of the pieces, each once");
            missing.erase(at, 1);
            if (mark == 'x') continue;
            for (const Cell& other : taken) {
                require(std::abs(row - other.row) + std::abs(column - other.column) > 1, "two pieces share an edge");
            }
            taken.push_back({row, column});
        }
    }
    require(missing.empty(), "the board lacks " + missing);
    endLine();
}

int main() {
#ifdef _WIN32
    _setmode(0, _O_BINARY);  // or CRLF would be read as LF
#endif  // _WIN32
    const int cases = readNumber("the count of cases", 1, maxCases);
    endLine();
    for (int i = 0; i < cases; i++) {
        readCase();
        if (peek() == '\n') endLine();
    }
    require(peek() == EOF, "text follows the last case");
    return 42;
}
