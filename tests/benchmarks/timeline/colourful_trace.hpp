#pragma once

#include "tests/widgets/timeline/invented_trace.hpp"

#include <array>

namespace solverscope {

/// Its kernels have every colour, and it has all three counters.
inline Trace colourfulTrace(int events, std::int64_t sampleEveryNs) {
    constexpr std::array kKernels{"mine",          "sgemm",        "elementwise_kernel",
                                  "reduce_kernel", "index_kernel", "ncclAllReduce"};
    Trace trace = test::inventTrace({events / 1000, 99, 3});
    std::minstd_rand random(1);
    for (std::size_t i = 0; i < trace.events.size(); ++i) {
        if (trace.events.kinds[i] == EventKind::Kernel) {
            trace.events.names[i] = trace.strings.intern(kKernels.at(random() % kKernels.size()));
        }
    }
    for (std::int64_t ns = trace.events.startsNs.front(); ns < trace.events.startsNs.back();
         ns += sampleEveryNs) {
        for (const Counter counter : {Counter::DramRead, Counter::DramWritten, Counter::SmActive}) {
            trace.addSample(0, counter, ns, static_cast<std::int64_t>(random() % 10'000));
        }
    }
    return trace;
}

} // namespace solverscope
