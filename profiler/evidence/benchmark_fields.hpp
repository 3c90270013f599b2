#pragma once

#include "profiler/json/codec.hpp"
#include "profiler/model/imported.hpp"

#include <cmath>

namespace solverscope {

/// The member, or null if `json` is no object or lacks it.
inline const JsonValue& member(const JsonValue& json, const char* key) {
    static const JsonValue kNull;
    return json.is_object() && json.contains(key) ? json[key] : kNull;
}

inline std::string textOf(const JsonValue& json, const char* key) {
    return member(json, key).is_string() ? member(json, key).get<std::string>() : "";
}

/// A time of 0 is kept, since dropping a sample for its value would move the median. hyperfine
/// writes 0 for a run that is shorter than its shell's start-up.
inline void addSample(ImportedBenchmark& benchmark, const JsonValue& time, double unitMs,
                      bool ownProcess) {
    if (time.is_string()) {
        benchmark.omissions.emplace_back("a text in place of a time is left out");
        return;
    }
    const double ms = time.is_number() ? time.get<double>() * unitMs : NAN;
    if (!std::isfinite(ms) || ms < 0) {
        benchmark.failures.emplace_back("a time is missing, negative or not finite");
        return;
    }
    if (ownProcess || benchmark.processesMs.empty()) {
        benchmark.processesMs.emplace_back();
    }
    benchmark.processesMs.back().push_back(ms);
}

} // namespace solverscope
