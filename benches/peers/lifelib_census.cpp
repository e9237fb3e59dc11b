// Prints lifelib's count of the objects that some B3/S23 soups leave, as tests/cases/census-*.tsv hold it.
// The headers come with `pip install python-lifelib`, and are whole once it has loaded the rule b3s23.
//   c++ -w -O3 -march=native -std=c++11 -I SITE_PACKAGES/lifelib lifelib_census.cpp -o lifelib_census -lpthread
//   lifelib_census PREFIX SOUPS SYMMETRY
#include "pattern2.h"
#include "classifier.h"
#include "soup/hashsoup.h"
#include <cstdlib>

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    apg::lifetree<uint32_t, 1> tree(2000);
    apg::lifetree<uint32_t, 2> envelopes(500);
    apg::classifier classifier(&envelopes, "b3s23");
    std::map<std::string, int64_t> counts;
    for (long number = 0; number < std::atol(argv[2]); number++) {
        auto cells = apg::hashsoup(argv[1] + std::to_string(number), argv[3]);
        apg::pattern soup(&tree, cells, "b3s23");
        for (auto &object : classifier.census(soup[1 << 16], 120)) counts[object.first] += object.second;
    }
    std::cout << "apgcode\tcount\n";
    for (auto &object : counts) std::cout << object.first << '\t' << object.second << '\n';
    std::cout.flush();
    std::_Exit(0);
}
