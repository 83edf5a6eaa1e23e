// Usage: lifelib_upattern PATTERN GENERATIONS. Runs an RLE file on lifelib's `upattern`, the engine of apgsearch, and
// prints the seconds that it takes to load, advance and count, and the population.

#include <chrono>
#include <cstring>
#include <fstream>
#include <iostream>

#include "upattern.h"

// As in apgsearch, only Life has the faster kind of tile.
#if !IS_LIFE
using Pattern = apg::upattern<apg::UTile<2, 1>, 16>;
#elif defined(__AVX512F__)
using Pattern = apg::upattern<apg::VTile<44>, 28, 44>;
#else
using Pattern = apg::upattern<apg::VTile<28>, 28, 28>;
#endif

int main(int argc, char **argv) {
    if (argc < 3) return 2;
    auto start = std::chrono::steady_clock::now();
    std::ifstream file(argv[1]);
    std::string header, cells;
    std::getline(file, header);
    std::getline(file, cells, '\0');
    Pattern pattern;
    auto planes = apg::rle2vec(cells);
    pattern.insertPattern(planes);
    pattern.advance(0, 0, std::stol(argv[2]));
    long population = pattern.totalPopulation();
    std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() << " " << population << "\n";
}
