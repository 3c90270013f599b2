#pragma once

// What the fuzzer runs. A target reads its input as the product does, and then does what the
// product would do next. It throws Error where the product refuses; anything else is a finding.

#include "tests/support/files.hpp"

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace solverscope::fuzz {

/// Stands between the sections of a trace, the chunks of a spool and the files of evidence. The
/// target adds lengths, compression and hashes, at which nearly every mutation would else end.
inline constexpr std::string_view kPartSeparator = "\n--\n";

void fuzzMatrix(std::string_view bytes);
/// The parts are the name of a member and its bytes, in turn.
void fuzzNpzMembers(std::string_view parts);
void fuzzTraceFile(std::string_view bytes);
void fuzzTraceSections(std::string_view parts);
void fuzzSpool(std::string_view parts);
void fuzzCubin(std::string_view bytes);
void fuzzNsysTables(std::string_view sql);
/// The parts are a manifest, and then the files "1", "2" and so on.
void fuzzEvidence(std::string_view parts);
void fuzzPlan(std::string_view text);
void fuzzNotes(std::string_view text);
void fuzzBenchmarks(std::string_view parts);
void fuzzMessages(std::string_view stream);

/// How an input writes its numbers, which the mutator replaces.
enum class Syntax { Binary, Text, Json };

struct Target {
    std::string_view name;
    void (*run)(std::string_view);
    Syntax syntax;
};

/// Targets that share a function differ in their seeds.
inline constexpr auto kTargets = std::to_array<Target>({
    {"mtx", fuzzMatrix, Syntax::Text},
    {"npy", fuzzMatrix, Syntax::Text},
    {"npz", fuzzNpzMembers, Syntax::Binary},
    {"petsc", fuzzMatrix, Syntax::Binary},
    {"archives", fuzzMatrix, Syntax::Binary},
    {"sstrace", fuzzTraceSections, Syntax::Binary},
    {"spool", fuzzSpool, Syntax::Binary},
    {"cubin", fuzzCubin, Syntax::Binary},
    {"chrome", fuzzTraceFile, Syntax::Text},
    {"csv", fuzzTraceFile, Syntax::Text},
    {"sqlite", fuzzNsysTables, Syntax::Text},
    {"containers", fuzzTraceFile, Syntax::Binary},
    {"evidence", fuzzEvidence, Syntax::Json},
    {"plan", fuzzPlan, Syntax::Json},
    {"notes", fuzzNotes, Syntax::Text},
    {"benchmarks", fuzzBenchmarks, Syntax::Json},
    {"messages", fuzzMessages, Syntax::Json},
});

std::vector<std::string> splitParts(std::string_view input);
std::string joinParts(const std::vector<std::string>& parts);

/// The bytes of the database that `sql` builds, as far as it runs. It can touch no file.
std::string databaseOf(std::string_view sql);

/// One folder for the whole process.
const test::TempDir& scratch();

/// Throws std::logic_error, which is a finding.
void require(bool holds, std::string_view promise);

/// Output for programs has to parse, and that for people has to be harmless whatever the names.
void requireJson(std::string_view text);
void requireHarmlessText(std::string_view text);

} // namespace solverscope::fuzz
