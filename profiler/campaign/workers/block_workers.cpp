#include "profiler/campaign/workers/block_workers.hpp"

#include <algorithm>
#include <set>

namespace solverscope {

BlockWorkers::BlockWorkers(const CandidateRegistry& registry, PreloadedWorkers& preloaded,
                           const std::vector<std::string>& candidates,
                           std::function<void()> whileWaiting)
    : m_registry(registry), m_preloaded(preloaded), m_whileWaiting(std::move(whileWaiting)) {
    for (const std::string& candidate : candidates) {
        slotOf(candidate).candidates.push_back(candidate);
    }
}

BlockWorkers::Slot& BlockWorkers::slotOf(const std::string& candidate) {
    return m_slots[m_registry.processOf.at(candidate)];
}

void BlockWorkers::start() {
    for (auto& [index, slot] : m_slots) {
        start(slot);
    }
}

void BlockWorkers::start(Slot& slot) {
    if (slot.worker || slot.startFault) {
        return;
    }
    try {
        slot.worker = m_preloaded.take(m_registry.specFor(slot.candidates));
        slot.worker->setWaitHandler(m_whileWaiting);
    } catch (const WorkerFault& fault) {
        slot.startFault = fault.what();
    }
}

Worker& BlockWorkers::runningWorker(Slot& slot) {
    start(slot);
    if (slot.startFault) {
        throw WorkerFault(*slot.startFault);
    }
    return *slot.worker;
}

Worker& BlockWorkers::workerOf(const std::string& candidate, const LoadedCase& loaded) {
    Slot& slot = slotOf(candidate);
    Worker& worker = runningWorker(slot);
    if (slot.loaded != &loaded) {
        worker.load(loaded);
        slot.loaded = &loaded;
    }
    return worker;
}

Worker& BlockWorkers::workerOf(const std::string& candidate) {
    Slot& slot = slotOf(candidate);
    slot.loaded = nullptr;
    return runningWorker(slot);
}

void BlockWorkers::stop(const std::string& candidate) {
    Slot& slot = slotOf(candidate);
    slot.worker.reset();
    slot.loaded = nullptr;
}

void BlockWorkers::stopOwnProcesses() {
    for (const Candidate& candidate : m_registry.candidates) {
        const auto slot = m_slots.find(m_registry.processOf.at(candidate.name));
        if (candidate.ownProcess && slot != m_slots.end() && slot->second.loaded != nullptr) {
            stop(candidate.name);
        }
    }
}

bool BlockWorkers::shareAProcess(const std::string& a, const std::string& b) const {
    return m_registry.processOf.at(a) == m_registry.processOf.at(b);
}

int BlockWorkers::gpuProcesses() const {
    std::set<std::size_t> onGpu;
    for (const Candidate& candidate : m_registry.candidates) {
        const auto slot = m_slots.find(m_registry.processOf.at(candidate.name));
        if (candidate.device == Device::Gpu && slot != m_slots.end() && slot->second.worker &&
            std::ranges::count(slot->second.candidates, candidate.name) > 0) {
            onGpu.insert(slot->first);
        }
    }
    return static_cast<int>(onGpu.size());
}

std::vector<pid_t> BlockWorkers::processGroups() const {
    std::vector<pid_t> groups;
    for (const auto& [index, slot] : m_slots) {
        if (slot.worker) {
            groups.push_back(slot.worker->processGroup());
        }
    }
    return groups;
}

std::vector<WorkerIdentity> BlockWorkers::identities(std::vector<std::string>& notes) {
    std::vector<WorkerIdentity> identities;
    for (auto& [index, slot] : m_slots) {
        if (slot.startFault) {
            continue;
        }
        // A worker that was lost on the last case is restarted to report its identity.
        try {
            Worker& worker = runningWorker(slot);
            Identity identity = worker.identify();
            identities.push_back({m_registry.specFor(slot.candidates).name, slot.candidates,
                                  std::move(identity), hashCode(worker.loadedCode())});
        } catch (const WorkerFault& fault) {
            notes.push_back(std::string("no identity: ") + fault.what());
        }
    }
    return identities;
}

} // namespace solverscope
