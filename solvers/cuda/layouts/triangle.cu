#include "solvers/cuda/layouts/triangle.hpp"

#include "solvers/cuda/kernels/triangle_product.cuh"

namespace solverscope::cuda {
namespace {

__global__ void __launch_bounds__(kBlockThreads)
    packUnits(TriangleView triangle, const double* matrix, double* packed, int* differs) {
    const auto index = static_cast<int>(blockIdx.x * (kBlockThreads / 32) + threadIdx.x / 32);
    if (index >= triangle.units()) {
        return;
    }
    const int strip = triangle.stripOf(index);
    TriangleUnit unit;
    unit.load(triangle, matrix, strip, index, MatrixReader(1));
    unit.storePacked(reinterpret_cast<double2*>(packed), index);
#pragma unroll
    for (int k = 0; k < TriangleUnit::kRows * TriangleUnit::kColumns; ++k) {
        const int r = k % TriangleUnit::kRows;
        const int c = k / TriangleUnit::kRows;
        const Index row = TriangleUnit::firstRow(triangle, strip, index) + r;
        const Index column = TriangleUnit::columnOf(strip, c);
        if (row < triangle.n && column < triangle.n &&
            matrix[std::int64_t{column} * triangle.n + row] != unit.at(r, c)) {
            *differs = 1;
        }
    }
}

} // namespace

TriangleView planTriangle(Index n, int mostBlocks) {
    TriangleView triangle{.n = n};
    triangle.unitsPerBlock = (triangle.units() + mostBlocks - 1) / mostBlocks;
    return triangle;
}

std::size_t sumCount(const TriangleView& triangle) {
    const auto strips = static_cast<std::size_t>(triangle.strips());
    return strips * triangle.n + (strips + triangle.blocks()) * TriangleView::kStripColumns;
}

TriangleView withSums(TriangleView triangle, double* memory) {
    triangle.rowSums = memory;
    triangle.columnSums = memory + std::int64_t{triangle.strips()} * triangle.n;
    return triangle;
}

Buffer<double> packTriangle(TriangleView& triangle, const double* matrix,
                            const SetUpContext& context) {
    Buffer<double> packed(std::int64_t{triangle.units()} * TriangleView::kUnitValues, context.kept);
    const Buffer<int> differs = context.zero<int>();
    packUnits<<<triangle.units() / (kBlockThreads / 32) + 1, kBlockThreads, 0, context.stream>>>(
        triangle, matrix, packed.data(), differs.data());
    triangle.exact = readBack(differs.data(), context.stream) == 0;
    triangle.packed = packed.data();
    return packed;
}

} // namespace solverscope::cuda
