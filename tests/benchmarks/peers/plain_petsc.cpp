// Usage: plain_petsc MATRIX RHS

#include "tests/benchmarks/peers/plain_timing.hpp"

#include <petscksp.h>

using namespace solverscope;

// NOLINTNEXTLINE(bugprone-exception-escape): a benchmark may end on a bad file.
int main(int /*argc*/, char** argv) {
    Matrix a = readMatrix(argv[1]);
    std::vector<double> rhs = readVector(argv[2], a.n);
    PetscInitializeNoArguments();
    PetscOptionsInsertString(nullptr, "-ksp_type cg -pc_type gamg -pc_gamg_threshold 0 -ksp_rtol "
                                      "1e-8 -ksp_norm_type unpreconditioned");
    std::vector<PetscInt> starts(a.rowStarts.begin(), a.rowStarts.end());
    std::vector<PetscInt> columns(a.columns.begin(), a.columns.end());
    Mat matrix = nullptr;
    Vec b = nullptr;
    Vec x = nullptr;
    KSP ksp = nullptr;
    MatCreateSeqAIJWithArrays(PETSC_COMM_SELF, a.n, a.n, starts.data(), columns.data(),
                              a.values.data(), &matrix);
    MatSetOption(matrix, MAT_SPD, PETSC_TRUE);
    VecCreateSeqWithArray(PETSC_COMM_SELF, 1, a.n, rhs.data(), &b);
    VecDuplicate(b, &x);
    test::printPlainTimes(
        [&] {
            KSPCreate(PETSC_COMM_SELF, &ksp);
            KSPSetOperators(ksp, matrix, matrix);
            KSPSetFromOptions(ksp);
            KSPSetUp(ksp);
        },
        [&] {
            PetscInt iterations = 0;
            KSPSolve(ksp, b, x);
            KSPGetIterationNumber(ksp, &iterations);
            return static_cast<int>(iterations);
        },
        [&] { KSPDestroy(&ksp); });
    return PetscFinalize();
}
