#include "profiler/campaign/machine/gpu_watch.hpp"

#include "profiler/campaign/machine/machine_locks.hpp"
#include "profiler/campaign/workers/worker_specs.hpp"
#include "profiler/environment/cpu_topology.hpp"
#include "profiler/model/add_once.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

/// The workers that may know the GPU's UUID, quickest to start first. Empty if no GPU is used.
std::vector<WorkerSpec> gpuWorkers(const CampaignSetup& setup) {
    std::vector<WorkerSpec> specs;
    for (const Candidate& candidate : setup.campaign.candidates) {
        if (candidate.device == Device::Gpu && !candidate.unavailable) {
            specs.push_back(setup.registry.specFor({candidate.name}));
        }
    }
    if (!specs.empty() || setup.commands) {
        WorkerSpec ours = nativeWorker(setup.campaign.plan);
        ours.hello.candidates = std::vector<std::string>{"cuda-native"};
        specs.insert(
            std::ranges::partition(specs, std::logical_not(), &WorkerSpec::preloads).begin(), ours);
    }
    return specs;
}

Identity identityFrom(const WorkerSpec& spec) {
    try {
        return Worker(spec).identify();
    } catch (const WorkerFault&) {
        return {}; // The blocks will record what is wrong with it.
    }
}

} // namespace

GpuWatch::GpuWatch(const CampaignSetup& setup, const ProgressSink& sink) {
    const std::vector<WorkerSpec> gpuSpecs = gpuWorkers(setup);
    if (gpuSpecs.empty()) {
        return;
    }
    for (auto spec = gpuSpecs.begin(); spec != gpuSpecs.end() && m_uuid.empty(); ++spec) {
        Identity identity = identityFrom(*spec);
        m_uuid = identity["gpu_uuid"];
        m_nearCpus = cpusNearDevice(identity["gpu_pci_address"]);
        std::erase_if(identity, [](const auto& fact) {
            return fact.first != "gpu" && fact.first != "gpu_uuid" && fact.first != "driver";
        });
        m_identity = m_uuid.empty() ? Identity{} : identity;
    }
    if (m_uuid.empty() && setup.commands) {
        return;
    }
    m_lock.emplace(gpuLockPath(m_uuid.empty() ? fmt::format("device {}", setup.campaign.plan.device)
                                              : m_uuid));
    waitForLock([&] { return m_lock->tryTake(); }, "the GPU", sink);
    try {
        if (m_uuid.empty()) {
            throw WorkerFault("no worker gives its UUID");
        }
        WorkerSpec spec = nativeWorker(setup.campaign.plan);
        spec.hello.candidates.emplace();
        m_observer = std::make_unique<Worker>(spec);
    } catch (const WorkerFault& fault) {
        m_whyUnwatched = fault.what();
    }
}

void GpuWatch::observe(int ours, Block& block) {
    GpuStatus status;
    try {
        if (!m_observer && !m_whyUnwatched) {
            return;
        }
        status = m_observer ? m_observer->gpuStatus(m_uuid) : GpuStatus{};
    } catch (const WorkerFault& fault) {
        m_observer.reset();
        m_whyUnwatched = fault.what();
    }
    if (!status.computeProcesses || !status.throttling) {
        addOnce(block.notes, fmt::format("The GPU was not fully watched for contention: {}.",
                                         m_whyUnwatched.value_or("its driver does not say")));
    }
    if (status.computeProcesses > ours) {
        addOnce(block.contention, "another compute process was on the GPU");
    }
    for (const std::string& reason : status.throttling.value_or(std::vector<std::string>{})) {
        addOnce(block.contention, "the GPU was throttled by " + reason);
    }
    if (status.graphicsProcesses > 0) {
        addOnce(block.notes, "The GPU also had graphics clients.");
    }
}

} // namespace solverscope
