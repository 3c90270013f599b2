// Usage: plain_cholmod MATRIX RHS

#include "tests/benchmarks/peers/plain_timing.hpp"

#include <cholmod.h>

using namespace solverscope;

// NOLINTNEXTLINE(bugprone-exception-escape): a benchmark may end on a bad file.
int main(int /*argc*/, char** argv) {
    Matrix a = readMatrix(argv[1]);
    std::vector<double> rhs = readVector(argv[2], a.n);
    cholmod_common common;
    cholmod_l_start(&common);
    cholmod_sparse* whole =
        cholmod_l_allocate_sparse(a.n, a.n, a.values.size(), 1, 1, 0, CHOLMOD_REAL, &common);
    std::ranges::copy(a.rowStarts, static_cast<SuiteSparse_long*>(whole->p));
    std::ranges::copy(a.columns, static_cast<SuiteSparse_long*>(whole->i));
    std::ranges::copy(a.values, static_cast<double*>(whole->x));
    cholmod_sparse* upper = cholmod_l_copy(whole, 1, 1, &common);
    cholmod_dense* b = cholmod_l_zeros(a.n, 1, CHOLMOD_REAL, &common);
    std::ranges::copy(rhs, static_cast<double*>(b->x));
    cholmod_factor* factor = nullptr;
    test::printPlainTimes(
        [&] {
            factor = cholmod_l_analyze(upper, &common);
            cholmod_l_factorize(upper, factor, &common);
        },
        [&] {
            cholmod_dense* x = cholmod_l_solve(CHOLMOD_A, factor, b, &common);
            cholmod_l_free_dense(&x, &common);
            return 0;
        },
        [&] { cholmod_l_free_factor(&factor, &common); });
}
