// Exact distances inside your own search, to catch an estimate that is too high. It needs C++11.
//
//     exitgrid export --out contest.npz && unzip contest.npz
//
//     static Truth truth;
//     assert(truth.allows(estimate, size, exit, {first, second, third}));
//
// A cell is row * size + column, from 0. The pieces are those still on the board, the smallest first.
#pragma once

#include <fstream>
#include <iterator>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

class Truth {
  public:
    // Returns the fewest moves that win, or -1 if none do. It throws for what is no position.
    int distance(int size, int exit, const std::vector<int>& pieces) {
        if (pieces.empty()) return 0;
        std::vector<int> cells(pieces.rbegin(), pieces.rend());
        cells.push_back(exit);
        std::size_t at = 0, length = 1;
        for (const int cell : cells) {
            if (cell < 0 || cell >= size * size) throw std::invalid_argument("a cell is off the board");
            at = at * size * size + cell;
            length *= size * size;
        }
        const std::string name = "size" + std::to_string(size) + "_pieces" + std::to_string(pieces.size()) + ".npy";
        const signed char value = static_cast<signed char>(array(name, length)[at]);
        if (value < -1) throw std::invalid_argument("two pieces are adjacent, or the smallest is on the exit");
        return value;
    }

    // Any estimate is allowed where there is no win.
    bool allows(int estimate, int size, int exit, const std::vector<int>& pieces) {
        const int moves = distance(size, exit, pieces);
        return moves < 0 || estimate <= moves;
    }

  private:
    std::map<std::string, std::string> arrays;

    // The header of a .npy is one line, after ten bytes.
    const std::string& array(const std::string& name, std::size_t length) {
        std::string& bytes = arrays[name];
        if (bytes.empty()) {
            std::ifstream file(name, std::ios::binary);
            file.ignore(10).ignore(1000, '\n');
            bytes.assign(std::istreambuf_iterator<char>(file), {});
        }
        if (bytes.size() != length) throw std::runtime_error(name + " is missing, or is not of every exit");
        return bytes;
    }
};
