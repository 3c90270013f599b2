// Usage: plain_hypre MATRIX RHS

#include "tests/benchmarks/peers/plain_timing.hpp"

#include <HYPRE.h>
#include <HYPRE_krylov.h>
#include <HYPRE_parcsr_ls.h>

using namespace solverscope;

// NOLINTNEXTLINE(bugprone-exception-escape): a benchmark may end on a bad file.
int main(int /*argc*/, char** argv) {
    Matrix a = readMatrix(argv[1]);
    std::vector<double> rhs = readVector(argv[2], a.n);
    MPI_Init(nullptr, nullptr);
    HYPRE_Init();
    HYPRE_IJMatrix entries = nullptr;
    HYPRE_IJMatrixCreate(MPI_COMM_WORLD, 0, a.n - 1, 0, a.n - 1, &entries);
    HYPRE_IJMatrixSetObjectType(entries, HYPRE_PARCSR);
    HYPRE_IJMatrixInitialize(entries);
    for (HYPRE_BigInt row = 0; row < a.n; ++row) {
        const Index first = a.rowStarts[row];
        HYPRE_Int length = a.rowStarts[row + 1] - first;
        const std::vector<HYPRE_BigInt> columns(&a.columns[first], &a.columns[first] + length);
        HYPRE_IJMatrixSetValues(entries, 1, &length, &row, columns.data(), &a.values[first]);
    }
    HYPRE_IJMatrixAssemble(entries);
    HYPRE_ParCSRMatrix matrix = nullptr;
    HYPRE_IJMatrixGetObject(entries, reinterpret_cast<void**>(&matrix));
    const auto vectorOfRhs = [&] {
        HYPRE_IJVector values = nullptr;
        HYPRE_IJVectorCreate(MPI_COMM_WORLD, 0, a.n - 1, &values);
        HYPRE_IJVectorSetObjectType(values, HYPRE_PARCSR);
        HYPRE_IJVectorInitialize(values);
        HYPRE_IJVectorSetValues(values, a.n, nullptr, rhs.data());
        HYPRE_IJVectorAssemble(values);
        HYPRE_ParVector vector = nullptr;
        HYPRE_IJVectorGetObject(values, reinterpret_cast<void**>(&vector));
        return vector;
    };
    HYPRE_ParVector b = vectorOfRhs();
    HYPRE_ParVector x = vectorOfRhs();
    HYPRE_Solver cg = nullptr;
    HYPRE_Solver amg = nullptr;
    test::printPlainTimes(
        [&] {
            HYPRE_ParCSRPCGCreate(MPI_COMM_WORLD, &cg);
            HYPRE_PCGSetTwoNorm(cg, 1);
            HYPRE_PCGSetTol(cg, 1e-8);
            // BoomerAMG's own defaults are HMIS and extended+i.
            HYPRE_BoomerAMGCreate(&amg);
            HYPRE_BoomerAMGSetMaxIter(amg, 1);
            HYPRE_BoomerAMGSetTol(amg, 0);
            HYPRE_ParCSRPCGSetPrecond(cg, HYPRE_BoomerAMGSolve, HYPRE_BoomerAMGSetup, amg);
            HYPRE_ParCSRPCGSetup(cg, matrix, b, x);
        },
        [&] {
            HYPRE_Int iterations = 0;
            HYPRE_ParVectorSetConstantValues(x, 0);
            HYPRE_ParCSRPCGSolve(cg, matrix, b, x);
            HYPRE_PCGGetNumIterations(cg, &iterations);
            return static_cast<int>(iterations);
        },
        [&] {
            HYPRE_ParCSRPCGDestroy(cg);
            HYPRE_BoomerAMGDestroy(amg);
        });
    return MPI_Finalize();
}
