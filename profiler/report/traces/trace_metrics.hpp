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
