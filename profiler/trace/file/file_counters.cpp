#include "profiler/trace/file/file_counters.hpp"

#include "profiler/trace/record/varint.hpp"

#include <algorithm>

namespace solverscope {

std::vector<std::string> encodeCounterBlocks(const std::vector<CounterSeries>& counters) {
    constexpr std::size_t kBlockSamples = 65536;
    std::vector<std::string> blocks;
    for (const CounterSeries& series : counters) {
        for (std::size_t first = 0; first < series.values.size(); first += kBlockSamples) {
            VarintWriter out;
            out.putSigned(series.device);
            out.put(series.counter);
            std::uint64_t previousNs = 0;
            for (std::size_t i = first; i < std::min(first + kBlockSamples, series.values.size());
                 ++i) {
                out.putDelta(series.timesNs[i], previousNs);
                out.put(series.values[i]);
            }
            blocks.push_back(std::move(out.bytes));
        }
    }
    return blocks;
}

void decodeCounterBlock(std::string_view block, Trace& trace) {
    VarintReader in(block);
    const std::int64_t device = in.getSigned();
    const Counter counter = in.getUpTo(kLastCounter);
    for (std::uint64_t previousNs = 0; in.remaining() > 0;) {
        const auto timeNs = static_cast<std::int64_t>(in.getDelta(previousNs));
        if (!trace.addSample(device, counter, timeNs, in.getCount())) {
            throw DecodeError("a counter's sample is out of order");
        }
    }
}

} // namespace solverscope
