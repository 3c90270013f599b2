target_sources(solverscope_analysis PRIVATE
    linked_trace.cpp memory_curve.cpp selection.cpp steps.cpp tallies.cpp trace_stats.cpp
    trace_summary.cpp wording.cpp
    account/cause_texts.cpp account/device_time.cpp account/gap_causes.cpp account/steady_state.cpp
    account/thread_calls.cpp account/time_account.cpp account/time_split.cpp
    attribution/attribution.cpp attribution/frame_events.cpp attribution/host_contexts.cpp
    diff/diff_causes.cpp diff/diff_sentences.cpp diff/kernel_matching.cpp diff/trace_diff.cpp
    findings/account_findings.cpp findings/churn_findings.cpp findings/findings.cpp
    findings/flow_findings.cpp
    kernels/kernel_names.cpp kernels/kernel_profiles.cpp kernels/sampled_counters.cpp
    patterns/handles.cpp patterns/repeated_ranges.cpp patterns/round_trips.cpp
    ranks/rank_comparison.cpp ranks/rank_summary.cpp)
