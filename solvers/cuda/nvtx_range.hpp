#pragma once

namespace solverscope::cuda {

/// Names a phase of the solver for any profiler. Without a profiler it costs two pointer tests.
class NvtxRange {
public:
    explicit NvtxRange(const char* name);
    ~NvtxRange();
    NvtxRange(const NvtxRange&) = delete;
    NvtxRange& operator=(const NvtxRange&) = delete;
};

} // namespace solverscope::cuda
