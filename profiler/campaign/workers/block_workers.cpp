#include "profiler/campaign/workers/block_workers.hpp"

#include <algorithm>
#include <set>

namespace solverscope {

BlockWorkers::BlockWorkers(const CandidateRegistry& registry, PreloadedWorkers& preloaded,
                           const std::vector<std::string>& candidates)
    : m_registry(registry), m_preloaded(preloaded) {
    for (const std::string& candidate : candidates) {
        memberOf(candidate).candidates.push_back(candidate);
    }
}

BlockWorkers::Member& BlockWorkers::memberOf(const std::string& candidate) {
    return m_members[m_registry.workerOf.at(candidate)];
}

void BlockWorkers::start() {
    for (auto& [index, member] : m_members) {
        start(member);
    }
}

void BlockWorkers::start(Member& member) {
    if (member.worker || member.startFault) {
        return;
    }
    try {
        member.worker = m_preloaded.take(m_registry.specFor(member.candidates));
    } catch (const WorkerFault& fault) {
        member.startFault = fault.what();
    }
}

Worker& BlockWorkers::runningWorker(Member& member) {
    start(member);
    if (member.startFault) {
        throw WorkerFault(*member.startFault);
    }
    return *member.worker;
}

Worker& BlockWorkers::workerOf(const std::string& candidate, const LoadedCase& loaded) {
    Member& member = memberOf(candidate);
    Worker& worker = runningWorker(member);
    if (member.loaded != &loaded) {
        worker.load(loaded);
        member.loaded = &loaded;
    }
    return worker;
}

Worker& BlockWorkers::workerOf(const std::string& candidate) {
    Member& member = memberOf(candidate);
    member.loaded = nullptr;
    return runningWorker(member);
}

void BlockWorkers::stop(const std::string& candidate) {
    Member& member = memberOf(candidate);
    member.worker.reset();
    member.loaded = nullptr;
}

int BlockWorkers::gpuProcesses() const {
    std::set<std::size_t> onGpu;
    for (const Candidate& candidate : m_registry.candidates) {
        const auto member = m_members.find(m_registry.workerOf.at(candidate.name));
        if (candidate.device == Device::Gpu && member != m_members.end() && member->second.worker &&
            std::ranges::count(member->second.candidates, candidate.name) > 0) {
            onGpu.insert(member->first);
        }
    }
    return static_cast<int>(onGpu.size());
}

std::vector<pid_t> BlockWorkers::processGroups() const {
    std::vector<pid_t> groups;
    for (const auto& [index, member] : m_members) {
        if (member.worker) {
            groups.push_back(member.worker->processGroup());
        }
    }
    return groups;
}

std::vector<WorkerIdentity> BlockWorkers::identities(std::vector<std::string>& notes) {
    std::vector<WorkerIdentity> identities;
    for (auto& [index, member] : m_members) {
        if (member.startFault) {
            continue;
        }
        // A worker that was lost on the last case starts once more, to say what it was.
        try {
            Worker& worker = runningWorker(member);
            Identity identity = worker.identify();
            identities.push_back({m_registry.workers[index].name, member.candidates,
                                  std::move(identity), hashCode(worker.loadedCode())});
        } catch (const WorkerFault& fault) {
            notes.push_back(std::string("no identity: ") + fault.what());
        }
    }
    return identities;
}

} // namespace solverscope
