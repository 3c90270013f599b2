#pragma once

#include "profiler/model/lifecycle.hpp"

#include <string_view>

namespace solverscope {

enum class Notation {
    Text,
    Integer,
    Significant, ///< Four significant digits, without an exponent.
    Count,       ///< An average of whole numbers: decimals only where it has any.
    Scientific,
    Flag,
};

/// A quantity, defined once for the window, the terminal and every export.
struct Metric {
    std::string_view key; ///< Its name in JSON and CSV.
    std::string_view title;
    std::string_view unit;
    Notation notation = Notation::Text;
    std::string_view meaning;
};

namespace metric {

using enum Notation;

inline constexpr Metric kSource{"source", "Evidence", "", Text, "The folder this row is from."};
inline constexpr Metric kCase{"case", "Case", "", Text, "The linear system."};
inline constexpr Metric kCandidate{"candidate", "Candidate", "", Text, "The solver that ran."};
inline constexpr Metric kScope{"scope", "Scope", "", Text,
                               "What the solver may keep between calls."};
inline constexpr Metric kMode{"mode", "Mode", "", Text,
                              "The CUDA mode in which this GPU row was measured."};
inline constexpr Metric kPreconditioner{"preconditioner", "Precond.", "", Text,
                                        "The preconditioner that ran."};
inline constexpr Metric kFused{"fused", "Fused", "", Flag,
                               "Whether the native CPU solver fused its updates and reductions."};
inline constexpr Metric kAlgorithm{"algorithm", "Algorithm", "", Text,
                                   "Standard CG, or the explicit form with two matvecs a step."};
inline constexpr Metric kMedian{"median_ms", "Median", "ms", Significant,
                                "The wall time of one solve: the median of the process medians."};
inline constexpr Metric kMin{"min_ms", "Min", "ms", Significant, "The lowest process median."};
inline constexpr Metric kMax{"max_ms", "Max", "ms", Significant, "The highest process median."};
inline constexpr Metric kSetup{
    "setup_ms", "Set-up", "ms", Significant,
    "The wall time of building the prepared solver: the median of the process medians."};
inline constexpr Metric kSetupAndSolve{"total_ms", "Set-up + solve", "ms", Significant,
                                       "The set-up and one solve together."};
inline constexpr Metric kCpuTime{
    "cpu_ms", "CPU time", "ms", Significant,
    "The user and system time of a command and its children, over the whole run."};
inline constexpr Metric kPeakMemory{
    "peak_mb", "Peak memory", "MB", Significant,
    "The most memory that the solver's own processes held, the system included."};
inline constexpr Metric kToleranceFactor{
    "tolerance_factor", "Tol. factor", "", Significant,
    "What the solver's own tolerance was multiplied by, so that it just meets the threshold."};
inline constexpr Metric kEndReason{"reason", "Library's reason", "", Text,
                                   "How the solve ended, in the library's own words."};
inline constexpr Metric kProcesses{"processes", "Processes", "", Integer,
                                   "How many fresh processes gave a median."};
inline constexpr Metric kSamples{"samples", "Samples", "", Integer,
                                 "Timed rounds, over all those processes."};
inline constexpr Metric kStatus{"status", "Status", "", Text, "How the solver says it ended."};
inline constexpr Metric kIterations{"iterations", "Iter.", "", Integer, "Updates of x."};
inline constexpr Metric kMatvecs{"matvecs", "Matvecs", "", Integer,
                                 "Products with A, those for true residuals included."};
inline constexpr Metric kResidual{"true_residual", "True residual", "", Scientific,
                                  "The largest ‖b − Ax‖₂ that the gate computed from an answer."};
inline constexpr Metric kThreshold{"threshold", "Threshold", "", Scientific,
                                   "max(atol, rtol·‖b‖₂): the residual that the gate allows."};
inline constexpr Metric kGate{"gate_passed", "Gate passed", "", Flag,
                              "Whether the answers before and after timing met the threshold."};
inline constexpr Metric kProblem{"problem", "Problem", "", Text,
                                 "Why this row, or a part of it, was not accepted."};
inline constexpr Metric kReference{"reference", "Reference", "", Text,
                                   "The candidate in the denominator."};
inline constexpr Metric kNativeMedian{"native_ms", "Time", "ms", Significant,
                                      "The candidate's median over the blocks both completed."};
inline constexpr Metric kReferenceMedian{"reference_ms", "Reference", "ms", Significant,
                                         "The reference's median over the same blocks."};
inline constexpr Metric kRatio{
    "ratio", "Ratio", "", Significant,
    "The candidate's time divided by the reference's; below 1 is faster."};
inline constexpr Metric kRatioMin{"ratio_min", "Min", "", Significant,
                                  "The lowest ratio of the two medians within one block."};
inline constexpr Metric kRatioMax{"ratio_max", "Max", "", Significant,
                                  "The highest ratio of the two medians within one block."};
inline constexpr Metric kLoss{"loss", "Loss", "", Flag, "Whether the ratio is 1 or more."};
inline constexpr Metric kWork{"work", "Work", "", Text, "The candidate's iterations/matvecs."};
inline constexpr Metric kReferenceWork{"reference_work", "Ref. work", "", Text,
                                       "The reference's iterations/matvecs."};
inline constexpr Metric kRepetitions{"repetitions", "Solves", "", Integer,
                                     "How many captured solves the counts are averaged over."};
inline constexpr Metric kHealth{"health", "Health", "", Text,
                                "Whether the trace is complete, and if not, why."};
inline constexpr Metric kPerIteration{
    "us_per_iteration", "Per iteration", "µs", Significant,
    "The median time divided by the iterations, set-up included."};
inline constexpr Metric kBandwidth{"model_gb_per_s", "Achieved", "GB/s", Significant,
                                   "The modelled bytes divided by the median time."};
inline constexpr Metric kCopyBandwidth{"copy_gb_per_s", "Copy", "GB/s", Significant,
                                       "Bytes read plus written per second in a 512 MiB copy."};
inline constexpr Metric kIntensity{"model_flops_per_byte", "Intensity", "flop/B", Significant,
                                   "Modelled operations for each modelled byte."};
inline constexpr Metric kFlopRate{"model_gflops", "Achieved", "Gflop/s", Significant,
                                  "Modelled operations over the median time."};
inline constexpr Metric kRoof{"roof_gflops", "Roof", "Gflop/s", Significant,
                              "What the copy bandwidth allows at this intensity."};
inline constexpr Metric kShareOfRoof{"share_of_roof", "Share of roof", "", Significant,
                                     "The achieved rate over the roof."};
inline constexpr Metric kShareOfCopy{"share_of_copy", "Achieved/copy", "", Significant,
                                     "Above 1, the data did not all come from main memory."};
inline constexpr Metric kIteration{"iteration", "Iteration", "", Integer, "Updates of x so far."};
inline constexpr Metric kResidualKind{
    "kind", "Kind", "", Text,
    "Whether the residual is the recurrence's, a true one, or a restart."};
inline constexpr Metric kResidualNorm{"norm", "Residual", "", Scientific,
                                      "The residual's 2-norm, as the solver computed it."};
inline constexpr Metric kAuditPassed{"passed", "Passed", "", Flag,
                                     "Whether every answer matched its changed input."};
inline constexpr Metric kAuditStep{"failed_step", "Failed at", "", Text,
                                   "The change of input that the candidate missed."};
inline constexpr Metric kCountName{"count", "Count", "", Text, "What is counted."};
inline constexpr Metric kTotal{"total", "Total", "", Integer, "The count in the whole selection."};
inline constexpr Metric kPerRepetition{"per_repetition", "Per repetition", "", Count,
                                       "The total divided by the occurrences of the range."};
inline constexpr Metric kSetting{"setting", "Setting", "", Text,
                                 "The setting that cannot run; empty if all fail."};
inline constexpr Metric kReason{"reason", "Reason", "", Text, "Why the candidate cannot run."};
inline constexpr Metric kFormat{"format", "Format", "", Text, "How the matrix is stored."};
inline constexpr Metric kSize{"n", "n", "", Integer, "The number of unknowns."};
inline constexpr Metric kNonzeros{"nnz", "nnz", "", Integer, "Stored entries, in both triangles."};
inline constexpr Metric kMaxIterations{"maxiter", "maxiter", "", Integer, "The iteration limit."};
inline constexpr Metric kRefresh{"residual_refresh", "Refresh", "", Integer,
                                 "Iterations between restarts from a true residual; 0 is never."};
inline constexpr Metric kInputHash{"input_sha256", "Input SHA-256", "", Text,
                                   "The hash of the bytes that every worker received."};
inline constexpr Metric kComponent{"component", "Component", "", Text,
                                   "The machine, the plan or a worker."};
inline constexpr Metric kProperty{"property", "Property", "", Text, "What was recorded."};
inline constexpr Metric kValue{"value", "Value", "", Text, "The property's value."};
inline constexpr Metric kDevice{"device", "Device", "", Text, "Where the candidate solves."};
inline constexpr Metric kRole{"role", "Role", "", Text,
                              "Native candidates are compared with controls."};
inline constexpr Metric kDescription{"description", "Description", "", Text, "How it solves."};
inline constexpr Metric kUnavailable{"unavailable", "Unavailable", "", Text,
                                     "Why the candidate cannot run here; empty if it can."};

Metric lifecycle(Lifecycle what);

} // namespace metric
} // namespace solverscope
