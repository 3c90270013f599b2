#pragma once

#include "profiler/model/metrics.hpp"

namespace solverscope::metric::trace {

inline constexpr Metric kCall{"name", "Call", "", Text, "The runtime or driver function."};
inline constexpr Metric kKernel{"name", "Kernel", "", Text, "The kernel's name."};
inline constexpr Metric kTransfer{"name", "Transfer", "", Text, "A copy's direction, or memset."};
inline constexpr Metric kRange{"name", "Range", "", Text, "The NVTX range or annotation."};
inline constexpr Metric kEvents{"count", "Count", "", Integer, "How many the selection holds."};
inline constexpr Metric kEventsPerIteration{"per_iteration", "Per iteration", "", Count,
                                            "The count divided by the solver's iterations."};
inline constexpr Metric kTime{"total_us", "Time", "µs", Significant,
                              "The sum of their instrumented durations."};
inline constexpr Metric kTimePerRepetition{"us_per_repetition", "Time/rep.", "µs", Significant,
                                           "The time per occurrence of the range."};
inline constexpr Metric kTimePerIteration{"us_per_iteration", "Time/iter.", "µs", Significant,
                                          "The time per iteration of the solver."};
inline constexpr Metric kMean{"mean_us", "Mean", "µs", Significant, "The mean duration."};
inline constexpr Metric kShortest{"min_us", "Min", "µs", Significant, "The shortest duration."};
inline constexpr Metric kLongest{"max_us", "Max", "µs", Significant, "The longest duration."};
inline constexpr Metric kBytes{"bytes", "Bytes", "", Integer, "Copied or set, in all."};
inline constexpr Metric kBytesPerRepetition{"bytes_per_repetition", "Bytes/rep.", "", Count,
                                            "The bytes per occurrence of the range."};
inline constexpr Metric kRate{"gb_per_s", "Rate", "GB/s", Significant,
                              "The bytes divided by the time on the device."};

inline constexpr Metric kGpu{"device", "GPU", "", Integer, "The device's number in the trace."};
inline constexpr Metric kElapsed{"elapsed_us", "Elapsed", "µs", Significant,
                                 "How long the selection and the work it launched last."};
inline constexpr Metric kBusy{"busy_us", "Busy", "µs", Significant,
                              "Time in the selection's kernels, copies and memsets."};
inline constexpr Metric kOtherWork{"other_us", "Other work", "µs", Significant,
                                   "Time in which only work from outside the range runs."};
inline constexpr Metric kIdle{"idle_us", "Idle", "µs", Significant, "Time without work."};
inline constexpr Metric kBusyShare{"busy_percent", "Busy", "%", Significant,
                                   "The busy share of the elapsed time."};
inline constexpr Metric kBusyPerRepetition{"busy_us_per_repetition", "Busy/rep.", "µs", Significant,
                                           "The busy time per occurrence of the range."};
inline constexpr Metric kBusyPerIteration{"busy_us_per_iteration", "Busy/iter.", "µs", Significant,
                                          "The busy time per iteration of the solver."};

inline constexpr Metric kCompute{"compute_us", "Compute", "µs", Significant,
                                 "Time in which a kernel other than a collective runs."};
inline constexpr Metric kCommunication{"communication_us", "Communication", "µs", Significant,
                                       "Time in which a collective runs."};
inline constexpr Metric kOverlap{"overlap_us", "Overlap", "µs", Significant,
                                 "Time in which both run."};
inline constexpr Metric kTransfersAlone{"transfers_us", "Transfers", "µs", Significant,
                                        "Time in which only copies or memsets run."};

inline constexpr Metric kPart{"part", "Part", "", Text,
                              "What the GPU did, or what kept it from computing."};
inline constexpr Metric kPartCode{"code", "Code", "", Text, "The part, by its stable name."};
inline constexpr Metric kPartTime{"time_us", "Time", "µs", Significant,
                                  "Its share of the elapsed time."};
inline constexpr Metric kPartShare{"percent", "Share", "%", Significant, "Of the elapsed time."};
inline constexpr Metric kPlace{"place", "Where", "", Text,
                               "The operator, line, range or call on the host."};
inline constexpr Metric kCause{"cause", "Cause", "", Text,
                               "What held up the work that ended the gap."};
inline constexpr Metric kStart{"start_ns", "Start", "ns", Integer, "On the trace's clock."};
inline constexpr Metric kDuration{"duration_us", "Duration", "µs", Significant,
                                  "How long it lasts, instrumented."};

inline constexpr Metric kStep{"name", "Step", "", Text, "One occurrence of the range."};
inline constexpr Metric kKernelCount{"kernels", "Kernels", "", Integer,
                                     "The kernels that it launches."};
inline constexpr Metric kUnusual{"unusual", "Unusual", "", Flag,
                                 "Whether its duration is far from the median."};

inline constexpr Metric kOperator{"name", "Operator", "", Text,
                                  "The innermost operator around the launching call."};
inline constexpr Metric kFrame{"name", "Frame", "", Text,
                               "A range, operator or function, or the work."};
inline constexpr Metric kFrameKind{"kind", "Kind", "", Text,
                                   "Range, operator, python, native or work."};
inline constexpr Metric kDepth{"depth", "Depth", "", Integer, "How many frames lie above it."};
inline constexpr Metric kStack{"stack", "Stack", "", Text,
                               "The frames from the outermost on, with semicolons between them."};
inline constexpr Metric kGpuTime{
    "gpu_us", "GPU time", "µs", Significant,
    "The summed durations of the kernels, copies and memsets that it launches."};
inline constexpr Metric kGpuShare{"percent", "Share", "%", Significant,
                                  "Of the summed durations of all the work."};
inline constexpr Metric kInputShapes{"input_shapes", "Input shapes", "", Text,
                                     "The sizes of the operator's inputs."};
inline constexpr Metric kInputTypes{"input_types", "Input types", "", Text,
                                    "The types of the operator's inputs."};

inline constexpr Metric kKernelShare{"percent", "Share", "%", Significant,
                                     "Of the summed durations of all kernels."};
inline constexpr Metric kP50{"p50_us", "p50", "µs", Significant,
                             "The median duration, by nearest rank."};
inline constexpr Metric kP95{"p95_us", "p95", "µs", Significant,
                             "The 95th percentile, by nearest rank."};
inline constexpr Metric kP99{"p99_us", "p99", "µs", Significant,
                             "The 99th percentile, by nearest rank."};
inline constexpr Metric kClass{"class", "Class", "", Text, "What its name says that it does."};
inline constexpr Metric kKernelGroup{"name", "Kernels", "", Text,
                                     "What the kernels have in common."};
inline constexpr Metric kVariants{"variants", "Variants", "", Integer,
                                  "How many different names they have."};
inline constexpr Metric kGrid{"grid", "Grid", "", Text, "The blocks in each dimension."};
inline constexpr Metric kBlock{"block", "Block", "", Text,
                               "The threads of a block in each dimension."};
inline constexpr Metric kRegisters{"registers", "Registers", "", Count, "For each thread."};
inline constexpr Metric kSharedMemory{"shared_bytes", "Shared", "B", Count,
                                      "The shared memory of a block."};
inline constexpr Metric kOccupancy{"occupancy_percent", "Occupancy", "%", Count,
                                   "As the recording tool estimates it."};
inline constexpr Metric kBinFrom{"from_us", "From", "µs", Significant,
                                 "The shortest duration of the bin."};
inline constexpr Metric kBinTo{"to_us", "Below", "µs", Significant,
                               "The shortest duration of the next bin."};

inline constexpr Metric kSampled{"sampled_us", "Sampled", "µs", Significant,
                                 "The time that the samples cover."};
inline constexpr Metric kDramRead{"dram_read_bytes", "DRAM read", "B", Count,
                                  "Counted, for the whole GPU."};
inline constexpr Metric kDramWritten{"dram_written_bytes", "DRAM written", "B", Count,
                                     "Counted, for the whole GPU."};
inline constexpr Metric kDramRate{"dram_gb_per_s", "DRAM", "GB/s", Significant,
                                  "Counted bytes, read and written, over the sampled time."};
inline constexpr Metric kSmActive{"sm_active_percent", "SMs active", "%", Significant,
                                  "The share of the SMs that had work."};

inline constexpr Metric kRank{"rank", "Rank", "", Integer, "The rank's number in its job."};
inline constexpr Metric kRankCount{"ranks", "Ranks", "", Text, "How many ranks the job has."};
inline constexpr Metric kGpuModel{"gpu", "GPU", "", Text,
                                  "The model that the trace was captured on."};
inline constexpr Metric kRankWait{
    "wait_us", "Waiting", "µs", Significant,
    "Its time in collectives beyond that of the rank that entered each last."};
inline constexpr Metric kTimesLast{"times_last", "Last", "", Integer,
                                   "The collectives that it entered last."};
inline constexpr Metric kClockOffset{
    "clock_offset_us", "Clock offset", "µs", Significant,
    "Its clock less the first rank's, judged by the ends of the collectives."};
inline constexpr Metric kCollective{"name", "Collective", "", Text, "The kernel's base name."};
inline constexpr Metric kShortestStay{"shortest_us", "Shortest", "µs", Significant,
                                      "The time in it of the rank that entered last."};
inline constexpr Metric kLongestWait{"wait_us", "Longest wait", "µs", Significant,
                                     "How much longer the first rank to enter stayed."};
inline constexpr Metric kLastRank{"last_rank", "Last rank", "", Integer,
                                  "The rank that entered last."};
inline constexpr Metric kFirstRank{"first_rank", "First rank", "", Integer,
                                   "The rank that waited the longest."};

inline constexpr Metric kBytesAtStart{"start_bytes", "At start", "B", Integer,
                                      "In use when the selection begins."};
inline constexpr Metric kPeakBytes{"peak_bytes", "Peak", "B", Integer,
                                   "The most in use while the selection lasts."};
inline constexpr Metric kAllocations{"allocations", "Blocks", "", Integer,
                                     "The blocks that the selection allocates."};
inline constexpr Metric kAllocatedBytes{"allocated_bytes", "Allocated", "B", Integer,
                                        "The total size of those blocks."};
inline constexpr Metric kNeverFreed{"never_freed", "Never freed", "", Integer,
                                    "The blocks that the trace never releases."};
inline constexpr Metric kNeverFreedBytes{"never_freed_bytes", "Never freed", "B", Integer,
                                         "The total size of those blocks."};
inline constexpr Metric kMoment{"time_ns", "Time", "ns", Integer, "On the trace's clock."};
inline constexpr Metric kBytesInUse{"bytes", "In use", "B", Integer, "After this event."};
inline constexpr Metric kEventIndex{"event", "Event", "", Integer,
                                    "The event's position in the trace, from 0."};

inline constexpr Metric kFindingCode{"code", "Code", "", Text, "The rule, by its stable name."};
inline constexpr Metric kFinding{"title", "Finding", "", Text, "What was found."};
inline constexpr Metric kFindingMessage{"message", "Evidence", "", Text, "What was measured."};
inline constexpr Metric kRemedy{"remedy", "Remedy", "", Text, "What to do about it."};
inline constexpr Metric kFindingTime{"time_us", "Time", "µs", Significant,
                                     "The instrumented time involved; findings overlap."};
inline constexpr Metric kSaving{
    "saving_us", "Could save", "µs", Significant,
    "What removing the cause could save at most. No instant counts twice."};
inline constexpr Metric kSource{"source", "Line", "", Text,
                                "The line of the user's code with the most of that time."};
inline constexpr Metric kFindingEvents{"event_count", "Events", "", Integer,
                                       "How many events show it."};

inline constexpr Metric kLetter{"trace", "Trace", "", Text, "The trace's letter in the tables."};
inline constexpr Metric kLabel{"label", "File", "", Text, "The file that holds the trace."};
inline constexpr Metric kSubject{"subject", "Of", "", Text, "What was captured."};
inline constexpr Metric kSelection{"selection", "Selection", "", Text,
                                   "The part that is compared."};
inline constexpr Metric kFindingTitles{"findings", "Findings", "", Text, "The findings' codes."};
inline constexpr Metric kFigure{"figure", "Figure", "", Text, "What is compared."};
inline constexpr Metric kName{"name", "Name", "", Text, "The call, kernel, transfer or range."};
inline constexpr Metric kEntryKind{"kind", "Kind", "", Text, "Call, kernel, transfer or range."};
inline constexpr Metric kChange{"change", "Change", "", Text,
                                "Against A: added, removed, changed, same, or unknown."};
inline constexpr Metric kEffect{"effect_us", "Effect", "µs", Significant,
                                "The largest difference from A in instrumented time."};

} // namespace solverscope::metric::trace
