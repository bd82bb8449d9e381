// Takes any shortest win: it plays the moves on stdin, and needs only their number
// from the jury's answer. White space and the case of letters do not matter.
//
// Usage: replay INPUT ANSWER FEEDBACK_FOLDER < OUTPUT
// The exit code is 42 for a right output, 43 for a wrong one, and 1 if the jury's
// files cannot be read.
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

struct Cell {
    int row, column;
};

struct Board {
    int side = 0;
    Cell exit{};
    std::vector<Cell> pieces;
    int gone = 0;
};

std::string feedbackPath, where;

[[noreturn]] void finish(int code, const std::string& message) {
    std::ofstream(feedbackPath) << where << message << '\n';
    std::exit(code);
}

void require(bool holds, const std::string& otherwise) {
    if (!holds) finish(43, otherwise);
}

// The next word of the output, or "" at its end. It is cut short, and what cannot be
// printed becomes '?', so that no output can do harm.
std::string readWord() {
    int c = std::getchar();
    while (std::isspace(c)) c = std::getchar();
    std::string word;
    for (; c != EOF && !std::isspace(c) && word.size() < 20; c = std::getchar()) {
        word += std::isgraph(c) ? static_cast<char>(std::toupper(c)) : '?';
    }
    return word;
}

std::string shown(const std::string& word) { return word.empty() ? "the end of the output" : '"' + word + '"'; }

int steps(Cell a, Cell b) { return std::abs(a.row - b.row) + std::abs(a.column - b.column); }

Board readBoard(std::istream& input) {
    Board board;
    int pieces = 0;
    input >> board.side >> pieces;
    board.pieces.resize(pieces);
    for (int i = 0; i < board.side * board.side; i++) {
        const Cell cell{i / board.side, i % board.side};
        char mark = 'o';
        input >> mark;
        if (mark == 'x') board.exit = cell;
        if ('1' <= mark && mark < '1' + pieces) board.pieces[mark - '1'] = cell;
    }
    return board;
}

void play(Board& board, int number, const std::string& word) {
    const std::string move = "move " + std::to_string(number) + ", " + shown(word) + ", ";
    require(word.size() == 2 && word.find_first_of("UDLR", 1) == 1, move + "is not a piece and a direction");
    const int piece = word[0] - '1', pieces = static_cast<int>(board.pieces.size());
    require(board.gone <= piece && piece < pieces, move + "names no piece that is on the board");

    Cell& cell = board.pieces[piece];
    cell.row += (word[1] == 'D') - (word[1] == 'U');
    cell.column += (word[1] == 'R') - (word[1] == 'L');
    require(0 <= cell.row && cell.row < board.side && 0 <= cell.column && cell.column < board.side,
            move + "goes off the board");
    for (int other = board.gone; other < pieces; other++) {
        require(other == piece || steps(cell, board.pieces[other]) > 1,
                move + "ends beside piece " + std::to_string(other + 1));
    }
    if (piece == board.gone && steps(cell, board.exit) == 0) board.gone++;
}

int main(int argc, char** argv) {
    if (argc < 4) {
        std::fputs("usage: replay INPUT ANSWER FEEDBACK_FOLDER < OUTPUT\n", stderr);
        return 1;
    }
    std::ifstream input(argv[1]), answers(argv[2]);
    feedbackPath = std::string(argv[3]) + "/judgemessage.txt";
    int cases = 0;
    if (!(input >> cases)) finish(1, "the jury's input cannot be read");
    for (int i = 1; i <= cases; i++) {
        where = "case " + std::to_string(i) + ": ";
        Board board = readBoard(input);
        int fewest = 0;
        std::string juryMoves;
        std::getline(answers >> fewest, juryMoves);
        if (!input || fewest == 0) finish(1, "the jury's input or answer cannot be read");

        const std::string claim = readWord();
        require(claim == std::to_string(fewest), "expected " + std::to_string(fewest) + ", not " + shown(claim));
        for (int number = 1; number <= fewest; number++) play(board, number, readWord());
        require(fewest < 0 || board.gone == static_cast<int>(board.pieces.size()), "the moves leave pieces on the board");
    }
    where.clear();
    const std::string extra = readWord();
    require(extra.empty(), shown(extra) + " follows the last answer");
    return 42;
}
