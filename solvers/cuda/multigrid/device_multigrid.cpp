#include "solvers/cuda/multigrid/device_multigrid.hpp"

#include "solvers/cuda/multigrid/cycle_kernels.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope::cuda {
namespace {

/// One block passes over so few entries in less time than a kernel of their own takes to start.
constexpr std::int64_t kMostEntriesForOneBlock = 12'000;

using Event = std::unique_ptr<CUevent_st, decltype(&cudaEventDestroy)>;

Event recordedEvent(cudaStream_t stream) {
    cudaEvent_t created = nullptr;
    check(cudaEventCreate(&created), "creating an event");
    Event event(created, cudaEventDestroy);
    check(cudaEventRecord(created, stream), "recording an event");
    return event;
}

} // namespace

DeviceMultigrid::DeviceMultigrid(const MatrixView& a, const SetUpContext& context)
    : m_stream(context.stream), m_multiprocessors(context.device.multiprocessors),
      m_multigrid(setUpMultigrid(a, context)) {
    if (m_multigrid.passes.empty()) {
        return;
    }
    for (const multigrid::CyclePass& pass : m_multigrid.passes) {
        m_passes.push_back({m_multigrid.matrices[pass.matrix].view(), pass});
    }
    m_passesOnDevice = {std::ssize(m_passes), context.kept};
    check(cudaMemcpyAsync(m_passesOnDevice.data(), m_passes.data(),
                          std::span(m_passes).size_bytes(), cudaMemcpyHostToDevice, m_stream),
          "storing the cycle");

    const auto& levels = m_multigrid.hierarchy.levels;
    auto firstSmall = static_cast<int>(levels.size());
    while (firstSmall > 0 && levels[firstSmall - 1].entries <= kMostEntriesForOneBlock) {
        --firstSmall;
    }
    const auto isSmall = [&](const DevicePass& step) { return step.pass.level >= firstSmall; };
    const auto smallBegin =
        static_cast<int>(std::ranges::find_if(m_passes, isSmall) - m_passes.begin());
    m_cycle = {m_passesOnDevice.data(),
               static_cast<int>(m_passes.size()),
               smallBegin,
               smallBegin + static_cast<int>(std::ranges::count_if(m_passes, isSmall)),
               m_multigrid.scale.data(),
               m_multigrid.levels.front().b.data(),
               m_multigrid.levels.front().x.data()};
    for (int level = 0; level < std::ssize(levels); ++level) {
        const bool several = level == firstSmall && level + 1 < std::ssize(levels);
        m_rangeNames.push_back(fmt::format("amg:level {}{}", level, several ? " and coarser" : ""));
    }
    addKernels();
}

void DeviceMultigrid::addKernels() {
    for (int index = 0; index < m_cycle.count;) {
        const bool small = index == m_cycle.smallBegin;
        const DevicePass& step = m_passes[index];
        for (Kernel kernel :
             small ? Kernels{smallLevelsKernel(m_cycle)} : passKernels(step, m_multiprocessors)) {
            kernel.range = m_rangeNames[step.pass.level].c_str();
            m_kernels.push_back(kernel);
        }
        index = small ? m_cycle.smallEnd : index + 1;
    }
}

Hierarchy DeviceMultigrid::timedHierarchy() const {
    if (m_cycle.b != nullptr) {
        check(cudaMemsetAsync(m_cycle.b, 0, m_multigrid.levels.front().b.bytes(), m_stream),
              "timing the cycle");
    }
    return multigrid::timeLevels(
        m_multigrid.hierarchy, m_multigrid.passes,
        [&](std::span<const multigrid::CyclePass> passes) {
            const auto first = static_cast<int>(passes.data() - m_multigrid.passes.data());
            CycleView part = m_cycle;
            part.smallBegin = first;
            part.smallEnd = first + static_cast<int>(passes.size());
            Kernels kernels;
            if (first >= m_cycle.smallBegin && first < m_cycle.smallEnd) {
                kernels.push_back(smallLevelsKernel(part));
            } else {
                for (const DevicePass& step : std::span(m_passes).subspan(first, passes.size())) {
                    std::ranges::copy(passKernels(step, m_multiprocessors),
                                      std::back_inserter(kernels));
                }
            }
            const Event start = recordedEvent(m_stream);
            launchAll(kernels, nullptr, m_stream);
            const Event end = recordedEvent(m_stream);
            float milliseconds = 0;
            check(cudaEventSynchronize(end.get()), "timing the cycle");
            check(cudaEventElapsedTime(&milliseconds, start.get(), end.get()), "timing the cycle");
            return std::chrono::nanoseconds(static_cast<std::int64_t>(1e6 * milliseconds));
        });
}

} // namespace solverscope::cuda
