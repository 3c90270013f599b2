#include "profiler/collector/counters/pm_session.hpp"

#include "solverscope/error.hpp"

#if __has_include(<cupti_pmsampling.h>)

#include <cupti.h>
#include <cupti_pmsampling.h>
#include <cupti_profiler_host.h>
#include <cupti_profiler_target.h>
#include <cupti_target.h>

#include <cmath>
#include <string>

// The CUPTI that a program brings may be older than our headers. These are null there.
#pragma weak cuptiProfilerHostInitialize
#pragma weak cuptiProfilerHostDeinitialize
#pragma weak cuptiProfilerHostConfigAddMetrics
#pragma weak cuptiProfilerHostGetConfigImageSize
#pragma weak cuptiProfilerHostGetConfigImage
#pragma weak cuptiProfilerHostEvaluateToGpuValues
#pragma weak cuptiPmSamplingGetCounterAvailability
#pragma weak cuptiPmSamplingEnable
#pragma weak cuptiPmSamplingDisable
#pragma weak cuptiPmSamplingSetConfig
#pragma weak cuptiPmSamplingStart
#pragma weak cuptiPmSamplingStop
#pragma weak cuptiPmSamplingDecodeData
#pragma weak cuptiPmSamplingGetCounterDataSize
#pragma weak cuptiPmSamplingCounterDataImageInitialize
#pragma weak cuptiPmSamplingGetCounterDataInfo
#pragma weak cuptiPmSamplingCounterDataGetSampleInfo

namespace solverscope {
namespace {

constexpr std::uint64_t kSampleIntervalNs = 50'000;
constexpr std::size_t kHardwareBufferBytes = std::size_t{256} << 20;
constexpr std::uint32_t kSamplesPerDrain = 4096;

/// By Counter. CUPTI takes the list as writable.
std::array<const char*, 3>& sampledMetrics() {
    static std::array<const char*, 3> names{"dram__bytes_read.sum", "dram__bytes_write.sum",
                                            "sm__cycles_active.avg.pct_of_peak_sustained_elapsed"};
    return names;
}

void require(CUptiResult result, const char* call) {
    if (result == CUPTI_ERROR_INSUFFICIENT_PRIVILEGES) {
        throw Error("the driver lets only administrators read them; run as root or with "
                    "CAP_PERFMON, or load the nvidia module with "
                    "NVreg_RestrictProfilingToAdminUsers=0");
    }
    if (result != CUPTI_SUCCESS) {
        const char* name = "an unknown error";
        cuptiGetResultString(result, &name);
        throw Error(std::string(call) + " reports " + name +
                    "; sampling needs a GPU from Hopper, Ada or GA10x on, which no other process "
                    "or profiler is sampling");
    }
}

} // namespace

PmSession::~PmSession() {
    if (m_sampler != nullptr) {
        CUpti_PmSampling_Disable_Params disable{CUpti_PmSampling_Disable_Params_STRUCT_SIZE,
                                                nullptr, m_sampler};
        cuptiPmSamplingDisable(&disable);
    }
    if (m_host != nullptr) {
        CUpti_Profiler_Host_Deinitialize_Params end{
            CUpti_Profiler_Host_Deinitialize_Params_STRUCT_SIZE, nullptr, m_host};
        cuptiProfilerHostDeinitialize(&end);
    }
}

void PmSession::configure() {
    CUpti_Profiler_Initialize_Params profiler{CUpti_Profiler_Initialize_Params_STRUCT_SIZE};
    require(cuptiProfilerInitialize(&profiler), "cuptiProfilerInitialize");
    CUpti_Device_GetChipName_Params chip{CUpti_Device_GetChipName_Params_STRUCT_SIZE, nullptr,
                                         m_device};
    require(cuptiDeviceGetChipName(&chip), "cuptiDeviceGetChipName");

    CUpti_PmSampling_GetCounterAvailability_Params available{
        CUpti_PmSampling_GetCounterAvailability_Params_STRUCT_SIZE, nullptr, m_device};
    require(cuptiPmSamplingGetCounterAvailability(&available),
            "cuptiPmSamplingGetCounterAvailability");
    m_availability.resize(available.counterAvailabilityImageSize);
    available.pCounterAvailabilityImage = m_availability.data();
    require(cuptiPmSamplingGetCounterAvailability(&available),
            "cuptiPmSamplingGetCounterAvailability");

    CUpti_Profiler_Host_Initialize_Params host{CUpti_Profiler_Host_Initialize_Params_STRUCT_SIZE,
                                               nullptr, CUPTI_PROFILER_TYPE_PM_SAMPLING,
                                               chip.pChipName, m_availability.data()};
    require(cuptiProfilerHostInitialize(&host), "cuptiProfilerHostInitialize");
    m_host = host.pHostObject;
    auto& metrics = sampledMetrics();
    CUpti_Profiler_Host_ConfigAddMetrics_Params add{
        CUpti_Profiler_Host_ConfigAddMetrics_Params_STRUCT_SIZE, nullptr, m_host, metrics.data(),
        metrics.size()};
    require(cuptiProfilerHostConfigAddMetrics(&add), "cuptiProfilerHostConfigAddMetrics");

    CUpti_Profiler_Host_GetConfigImageSize_Params size{
        CUpti_Profiler_Host_GetConfigImageSize_Params_STRUCT_SIZE, nullptr, m_host};
    require(cuptiProfilerHostGetConfigImageSize(&size), "cuptiProfilerHostGetConfigImageSize");
    m_configuration.resize(size.configImageSize);
    CUpti_Profiler_Host_GetConfigImage_Params get{
        CUpti_Profiler_Host_GetConfigImage_Params_STRUCT_SIZE, nullptr, m_host,
        m_configuration.size(), m_configuration.data()};
    require(cuptiProfilerHostGetConfigImage(&get), "cuptiProfilerHostGetConfigImage");
}

void PmSession::start() {
    if (cuptiPmSamplingEnable == nullptr) {
        throw Error("the program's CUPTI cannot sample them; use CUDA 12.6 or later");
    }
    configure();
    CUpti_PmSampling_Enable_Params enable{CUpti_PmSampling_Enable_Params_STRUCT_SIZE, nullptr,
                                          m_device};
    require(cuptiPmSamplingEnable(&enable), "cuptiPmSamplingEnable");
    m_sampler = enable.pPmSamplingObject;
    CUpti_PmSampling_SetConfig_Params set{CUpti_PmSampling_SetConfig_Params_STRUCT_SIZE,
                                          nullptr,
                                          m_sampler,
                                          m_configuration.size(),
                                          m_configuration.data(),
                                          kHardwareBufferBytes,
                                          kSampleIntervalNs,
                                          CUPTI_PM_SAMPLING_TRIGGER_MODE_GPU_TIME_INTERVAL};
    require(cuptiPmSamplingSetConfig(&set), "cuptiPmSamplingSetConfig");

    auto& metrics = sampledMetrics();
    CUpti_PmSampling_GetCounterDataSize_Params size{
        CUpti_PmSampling_GetCounterDataSize_Params_STRUCT_SIZE,
        nullptr,
        m_sampler,
        metrics.data(),
        metrics.size(),
        kSamplesPerDrain};
    require(cuptiPmSamplingGetCounterDataSize(&size), "cuptiPmSamplingGetCounterDataSize");
    m_samples.resize(size.counterDataSize);
    clearSamples();
    CUpti_PmSampling_Start_Params begin{CUpti_PmSampling_Start_Params_STRUCT_SIZE, nullptr,
                                        m_sampler};
    require(cuptiPmSamplingStart(&begin), "cuptiPmSamplingStart");
}

void PmSession::stop() {
    CUpti_PmSampling_Stop_Params end{CUpti_PmSampling_Stop_Params_STRUCT_SIZE, nullptr, m_sampler};
    require(cuptiPmSamplingStop(&end), "cuptiPmSamplingStop");
}

void PmSession::clearSamples() {
    CUpti_PmSampling_CounterDataImage_Initialize_Params clear{
        CUpti_PmSampling_CounterDataImage_Initialize_Params_STRUCT_SIZE, nullptr, m_sampler,
        m_samples.size(), m_samples.data()};
    require(cuptiPmSamplingCounterDataImageInitialize(&clear),
            "cuptiPmSamplingCounterDataImageInitialize");
}

void PmSession::drain(const SampleVisitor& visit) {
    auto& metrics = sampledMetrics();
    for (bool full = true; full; clearSamples()) {
        CUpti_PmSampling_DecodeData_Params decode{CUpti_PmSampling_DecodeData_Params_STRUCT_SIZE,
                                                  nullptr, m_sampler, m_samples.data(),
                                                  m_samples.size()};
        const CUptiResult decoded = cuptiPmSamplingDecodeData(&decode);
        if (decode.overflow != 0 || decoded == CUPTI_ERROR_OUT_OF_MEMORY) {
            throw Error(
                "they arrived faster than they could be read, and stop early; leave a CPU free");
        }
        require(decoded, "cuptiPmSamplingDecodeData");
        full = decode.decodeStopReason == CUPTI_PM_SAMPLING_DECODE_STOP_REASON_COUNTER_DATA_FULL;
        CUpti_PmSampling_GetCounterDataInfo_Params info{
            CUpti_PmSampling_GetCounterDataInfo_Params_STRUCT_SIZE, nullptr, m_samples.data(),
            m_samples.size()};
        require(cuptiPmSamplingGetCounterDataInfo(&info), "cuptiPmSamplingGetCounterDataInfo");
        for (std::size_t i = 0; i < info.numCompletedSamples; ++i) {
            CUpti_PmSampling_CounterData_GetSampleInfo_Params sample{
                CUpti_PmSampling_CounterData_GetSampleInfo_Params_STRUCT_SIZE,
                nullptr,
                m_sampler,
                m_samples.data(),
                m_samples.size(),
                i};
            require(cuptiPmSamplingCounterDataGetSampleInfo(&sample),
                    "cuptiPmSamplingCounterDataGetSampleInfo");
            std::array<double, 3> values{};
            CUpti_Profiler_Host_EvaluateToGpuValues_Params evaluate{
                CUpti_Profiler_Host_EvaluateToGpuValues_Params_STRUCT_SIZE,
                nullptr,
                m_host,
                m_samples.data(),
                m_samples.size(),
                i,
                metrics.data(),
                metrics.size(),
                values.data()};
            require(cuptiProfilerHostEvaluateToGpuValues(&evaluate),
                    "cuptiProfilerHostEvaluateToGpuValues");
            const auto whole = [](double value) {
                return value > 0 ? static_cast<std::uint64_t>(std::llround(value)) : 0;
            };
            if (sample.startTimestamp != 0 && sample.endTimestamp > sample.startTimestamp) {
                visit(sample.startTimestamp, sample.endTimestamp,
                      {whole(values[0]), whole(values[1]), whole(100 * values[2])});
            }
        }
    }
}

} // namespace solverscope

#else

namespace solverscope {

PmSession::~PmSession() = default;

void PmSession::start() {
    throw Error("this build cannot sample them; build SolverScope with CUDA 12.6 or later");
}

void PmSession::stop() {}
void PmSession::drain(const SampleVisitor&) {}

} // namespace solverscope

#endif
