#pragma once

#include "solvers/core/policy.hpp"
#include "solvers/cpu/aligned_array.hpp"
#include "solverscope/matrix.hpp"

#include <cstddef>

namespace solverscope::cpu {

/// One pass each. `d` is the inverse diagonal; the fused kernels take null for no preconditioner.
struct VectorKernels {
    double (*dot)(std::size_t n, const double* a, const double* b);
    /// y = y + α·x
    void (*axpy)(std::size_t n, double alpha, const double* x, double* y);
    /// y = x + β·y
    void (*xpby)(std::size_t n, const double* x, double beta, double* y);
    /// y = α·y
    void (*scale)(std::size_t n, double alpha, double* y);
    /// z = d∘r
    void (*precondition)(std::size_t n, const double* d, const double* r, double* z);
    /// r = r − α·q, giving r·r and r·z
    StepSums (*fusedStep)(std::size_t n, double alpha, const double* q, const double* d, double* r);
    /// x = x + stepLength·p; p = z + β·p
    void (*fusedAdvance)(std::size_t n, const Coefficients& c, const double* d, const double* r,
                         double* p, double* x);
};

const VectorKernels& simdVectorKernels();
const VectorKernels& blasVectorKernels();

struct RowRange {
    std::size_t begin = 0;
    std::size_t end = 0;

    [[nodiscard]] std::size_t size() const { return end - begin; }
};

struct DenseRows {
    const double* values = nullptr;
    std::size_t n = 0;
    std::size_t stride = 0;
    const double* packedTriangle = nullptr; ///< From packTriangle, if there is such a copy.
};

struct DenseKernels {
    /// yᵢ = (A·x)ᵢ for the given rows.
    void (*product)(const DenseRows& a, RowRange rows, const double* x, double* y);
    /// What the given rows of the lower triangle, and their mirror image, contribute to A·x. It is
    /// written to y[0, rows.end). rows.begin must be a multiple of kPanelRows.
    void (*triangleProduct)(const DenseRows& a, RowRange rows, const double* x, double* y);
    /// The lower triangle in the order in which triangleProduct reads it: one stream from memory
    /// in place of one for each row of a panel. The results are the same to the bit.
    AlignedArray<double> (*packTriangle)(const DenseRows& a);
};

/// Rows are shared out in multiples of this, which is also a cache line of a vector.
inline constexpr std::size_t kPanelRows = 8;

const DenseKernels& denseKernels();

/// yᵢ = (A·x)ᵢ for the given rows of a CSR matrix, giving their share of x·y.
double csrProduct(const MatrixView& a, RowRange rows, const double* x, double* y);

/// y = A·x through OpenBLAS, from every entry or from the lower triangle.
void blasProduct(const DenseRows& a, const double* x, double* y);
void blasTriangleProduct(const DenseRows& a, const double* x, double* y);

} // namespace solverscope::cpu
