target_sources(solverscope_analysis PRIVATE
    device_time.cpp linked_trace.cpp memory_curve.cpp selection.cpp tallies.cpp trace_stats.cpp
    time_split.cpp trace_summary.cpp wording.cpp
    diff/diff_causes.cpp diff/diff_sentences.cpp diff/trace_diff.cpp
    findings/churn_findings.cpp findings/findings.cpp findings/flow_findings.cpp
    patterns/handles.cpp patterns/repeated_ranges.cpp patterns/round_trips.cpp)
