#pragma once

#include "profiler/trace/record/spool.hpp"

#include <functional>
#include <vector>

struct CUpti_PmSampling_Object;
struct CUpti_Profiler_Host_Object;

namespace solverscope {

/// CUPTI's sampling of one GPU's performance monitors. Its functions throw Error with a reason that
/// says what to do.
class PmSession {
public:
    using SampleVisitor =
        std::function<void(std::uint64_t startNs, std::uint64_t endNs, const CounterValues&)>;

    explicit PmSession(std::uint32_t device) : m_device(device) {}
    ~PmSession();
    PmSession(const PmSession&) = delete;
    PmSession& operator=(const PmSession&) = delete;

    [[nodiscard]] std::uint32_t device() const { return m_device; }

    void start();
    void stop();

    /// Visits the samples that have arrived since the last call.
    void drain(const SampleVisitor& visit);

private:
    void configure();
    void clearSamples();

    std::uint32_t m_device;
    CUpti_Profiler_Host_Object* m_host = nullptr;
    CUpti_PmSampling_Object* m_sampler = nullptr;
    // CUPTI keeps pointers to these for as long as it samples.
    std::vector<std::uint8_t> m_availability;
    std::vector<std::uint8_t> m_configuration;
    std::vector<std::uint8_t> m_samples;
};

} // namespace solverscope
