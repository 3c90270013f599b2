#include "solvers/cuda/multigrid/set_up.hpp"

#include "solvers/core/multigrid/set_up.hpp"
#include "solvers/cuda/layouts/device_passes.cuh"
#include "solvers/cuda/multigrid/sparse_product.hpp"
#include "solvers/cuda/nvtx_range.hpp"
#include "solvers/cuda/vendor/cusparse_handle.hpp"

namespace solverscope::cuda {

/// level.hpp says what each function does.
struct DeviceExecutor {
    using Layout = SlicedMatrix<float>;

    const SetUpContext& context;
    std::optional<CusparseHandle> cusparse;

    std::pmr::memory_resource& memory() const { return context.scratch; }
    std::pmr::memory_resource& keptMemory() const { return context.kept; }
    Index scan(Index* counts, Index n) const { return context.scan(counts, n); }
    static NvtxRange range(const std::string& name) { return NvtxRange(name.c_str()); }

    template <class Body>
    void forEach(Index n, Body body) const {
        forEachRow(context, n, body);
    }

    template <class Body>
    std::int64_t sum(Index n, Body body) const {
        return sumOverRows(context, n, body);
    }

    std::optional<SparseMatrix> multiply(const SparseView& a, const SparseView& b,
                                         const ProductRules& rules) const {
        return multiplySparse(a, b, rules, context);
    }

    SparseMatrix transpose(const SparseView& a) {
        return (cusparse ? *cusparse : cusparse.emplace(context.stream)).transpose(a, memory());
    }

    Layout layOut(const SparseView& a, const Scaling& scaling) const {
        return {a, scaling, context};
    }
};

multigrid::Multigrid<SlicedMatrix<float>> setUpMultigrid(const MatrixView& a,
                                                         const SetUpContext& context) {
    DeviceExecutor executor{context};
    return multigrid::setUp(executor, a);
}

} // namespace solverscope::cuda
