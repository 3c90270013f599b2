#include "tests/profiler/trace/traces.hpp"

#include <gmock/gmock.h>

#include <random>

namespace solverscope::test {
namespace {

TEST(SparseColumn, BehavesAsAVector) {
    std::mt19937 random(1);
    SparseColumn<int, -1> column;
    std::vector<int> plain;
    for (int step = 0; step < 3000; ++step) {
        if (random() % 20 == 0) {
            plain.resize(random() % 200, -1);
            column.resize(plain.size());
        } else {
            plain.push_back(random() % 3 == 0 ? -1 : static_cast<int>(random() % 9));
            column.append(plain.back());
        }
        ASSERT_EQ(valuesOf(column), plain);
        std::vector<std::uint32_t> backwards(plain.size());
        std::iota(backwards.rbegin(), backwards.rend(), 0);
        ASSERT_EQ(valuesOf(column.picked(backwards)), std::vector(plain.rbegin(), plain.rend()));
        ASSERT_EQ(column.picked(backwards).picked(backwards), column);
    }
}

} // namespace
} // namespace solverscope::test
