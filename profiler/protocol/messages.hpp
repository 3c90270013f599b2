#pragma once

// The messages between coordinator and worker; docs/worker-protocol.md is their manual. Each is one
// line of JSON, and some are followed by raw bytes.

#include "profiler/model/gpu_status.hpp"
#include "profiler/model/measurement.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace solverscope {

inline constexpr int kProtocolVersion = 1;

struct HelloRequest {
    static constexpr const char* kOp = "hello";
    int protocol = kProtocolVersion;
    int threads = 1;
    int device = 0;
    /// Those that will be used, so that the worker loads no more than it must. Empty: all.
    std::optional<std::vector<std::string>> candidates;
};

struct HelloReply {
    int protocol = kProtocolVersion;
    std::vector<Candidate> candidates;
};

/// Followed by the problem's bytes, as problemBytes lays them out.
struct LoadRequest {
    static constexpr const char* kOp = "load";
    Format format = Format::Dense;
    Index n = 0;
    std::int64_t nnz = 0;
    bool hasX0 = false;
};

struct LoadReply {
    std::optional<std::string> sha256; ///< Of the bytes received.
};

/// Follows a load, and is followed by n rows of `count` doubles.
struct NearNullRequest {
    static constexpr const char* kOp = "near_null";
    int count = 0;
};

/// Builds what the scope keeps between calls.
struct PrepareRequest {
    static constexpr const char* kOp = "prepare";
    std::string candidate;
    Scope scope = Scope::Api;
    std::optional<Mode> mode;
    std::optional<bool> fused;
    SolveOptions options;
    SettingValues settings; ///< Every setting that the candidate declared.
};

/// The norm by which a solver decides that it has met the tolerance.
enum class StoppingNorm {
    Residual, ///< ‖b − Ax‖₂, or a recurrence for it.
    Other,    ///< Another norm, or an unknown one.
};

template <>
struct EnumNames<StoppingNorm> {
    static constexpr auto kKind = "stopping norm";
    static constexpr std::array kNames{"residual", "other"};
};

struct PrepareReply {
    std::optional<std::int64_t> setupNanoseconds; ///< Of this first set-up.
    /// A solver that gives it accepts a ToleranceRequest.
    std::optional<StoppingNorm> stoppingNorm;
    std::optional<std::string> preconditioner; ///< What will run, if its settings changed that.
    std::string recipe;                        ///< How to get this solver in one's own program.
    std::optional<Hierarchy> hierarchy;
};

/// Changes the tolerances of a prepared candidate, without another set-up.
struct ToleranceRequest {
    static constexpr const char* kOp = "tolerance";
    std::string candidate;
    double rtol = 0;
    double atol = 0;
};

struct EmptyReply {};

/// One call, whose x follows the reply as n doubles.
struct SolveRequest {
    static constexpr const char* kOp = "solve";
    std::string candidate;
    bool history = false;
};

struct SolveReply {
    Work work;
    History history; ///< Empty unless it was asked for and the solver can give it.
    std::optional<std::int64_t> peakBytes; ///< The sum over all its processes.
};

enum class TimedPhase {
    Solve,
    Setup, ///< Building the prepared solver again. Destroying the last one is not timed.
};

template <>
struct EnumNames<TimedPhase> {
    static constexpr auto kKind = "phase";
    static constexpr std::array kNames{"solve", "setup"};
};

/// Untimed calls, a fence, the timed calls, and a fence.
struct TimeRequest {
    static constexpr const char* kOp = "time";
    std::string candidate;
    int warmups = 0;
    int repetitions = 1;
    bool ranges = false; ///< Put each timed call in an NVTX range named kRepetitionRange.
    TimedPhase phase = TimedPhase::Solve;
};

struct TimeReply {
    std::int64_t nanoseconds = 0; ///< For all the repetitions.
    Work work;                    ///< Of the last one.
};

/// What a capture repeats.
enum class Probe {
    Solve,
    Workspace, ///< Building and destroying the workspace, with its handles.
    Prepare,   ///< Building and destroying the matrix's snapshot and Jacobi.
};

template <>
struct EnumNames<Probe> {
    static constexpr auto kKind = "probe";
    static constexpr std::array kNames{"solve", "workspace", "prepare"};
};

/// Like a TimeRequest with ranges, for a part of the set-up instead of a solve.
struct ProbeRequest {
    static constexpr const char* kOp = "probe";
    std::string candidate;
    Probe part = Probe::Workspace;
    int warmups = 0;
    int repetitions = 1;
};

enum class UpdatedArray { B, Values };

template <>
struct EnumNames<UpdatedArray> {
    static constexpr auto kKind = "array";
    static constexpr std::array kNames{"b", "values"};
};

/// Followed by the array's new content, to be written over the old in place.
struct UpdateRequest {
    static constexpr const char* kOp = "update";
    UpdatedArray array = UpdatedArray::B;
};

/// How fast the candidate's device copies memory. Only our native worker is asked.
struct BandwidthRequest {
    static constexpr const char* kOp = "bandwidth";
    std::string candidate;
};

struct BandwidthReply {
    double bytesPerSecond = 0;
};

/// What else a GPU is doing. Only our native worker is asked, and it makes no CUDA call for this.
struct GpuStatusRequest {
    static constexpr const char* kOp = "gpu_status";
    std::string uuid;
};

struct IdentifyRequest {
    static constexpr const char* kOp = "identify";
};

struct IdentifyReply {
    Identity identity;
};

using Request = std::variant<HelloRequest, LoadRequest, NearNullRequest, PrepareRequest,
                             ToleranceRequest, SolveRequest, TimeRequest, ProbeRequest,
                             UpdateRequest, BandwidthRequest, GpuStatusRequest, IdentifyRequest>;
using Reply = std::variant<HelloReply, LoadReply, PrepareReply, EmptyReply, SolveReply, TimeReply,
                           BandwidthReply, GpuStatus, IdentifyReply>;

std::string encode(const Request& request);
std::string encode(const Reply& reply);
std::string encodeRefusal(std::string_view reason);

/// Throws Error if the line is no request.
Request decodeRequest(std::string_view line);

/// Fills `reply`, which already holds the expected type, or returns the worker's reason for
/// refusing. Throws Error if the line is neither.
std::optional<std::string> decodeReply(std::string_view line, Reply& reply);

} // namespace solverscope
