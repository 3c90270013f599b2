#include "app/gui/pages/tools/tools.hpp"

#include "solverscope/options.hpp"

namespace solverscope {
namespace {

template <class Enum>
ToolField choiceField(const QString& title, const QString& option) {
    QString values;
    for (const Enum value : allValues<Enum>()) {
        values += QString('|') + nameOf(value);
    }
    return {title, option, ToolField::Choice, false, values};
}

std::vector<ToolField> solverFields(const QString& caseOption, const QString& candidate,
                                    const ToolField& output) {
    return {{"Case", caseOption, ToolField::File, true, "poisson-64, or a matrix file"},
            {"Candidate", "--candidate", ToolField::Text, false, candidate},
            choiceField<Scope>("Scope", "--scope"),
            choiceField<Mode>("CUDA mode", "--mode"),
            choiceField<Preconditioner>("Preconditioner", "--preconditioner"),
            {"Near-null vectors", "--near-null", ToolField::File, false,
             "For amg, such as rigid-body modes"},
            {"Settings", "--set", ToolField::Words, false,
             "Such as preconditioner=icc fill-levels=1, quoted as in a shell"},
            output};
}

std::vector<Tool> makeTools() {
    using enum ToolField::Kind;
    const ToolField evidence{"Evidence", "", Folder, true};
    const ToolField newFolder{"New evidence", "--output", NewPath, true,
                              "A folder that does not exist yet"};
    const ToolField baseline{"Baseline worker", "--baseline", Text, false,
                             "Its command, if it is not ours"};
    const ToolField current{"Current worker", "--current", Text, false, baseline.hint};
    const ToolField format{"Format", "--format", Choice, false, "|md|csv|json|html|latex"};
    return {
        {"Solve one system",
         "Solves it once, and gates the answer.",
         {"solve"},
         solverFields("", "native",
                      {"Write x to", "--output", NewPath, false, "A Matrix Market file"}),
         Tool::MachinePrintout},
        {"Verify evidence",
         "Rechecks every hash, and recomputes the saved reports from the raw samples.",
         {"verify"},
         {evidence}},
        {"Write a report",
         "The headlines and every table of a folder, as one document.",
         {"report"},
         {evidence, format}},
        {"Replay a campaign",
         "Measures a folder's plan and schedule again. No command is taken from evidence.",
         {"replay"},
         {evidence, newFolder, baseline, current},
         Tool::Campaign},
        {"Confirm an A/B",
         "Declares and runs the one confirmation of its worst configuration. A second attempt is "
         "refused.",
         {"confirm"},
         {evidence, newFolder, baseline, current},
         Tool::Campaign},
        {"Compare saved results",
         "A strict verdict on JSON from Google Benchmark, hyperfine or pytest-benchmark, or on "
         "evidence folders.",
         {"compare"},
         {{"Baseline", "--baseline", Files, true, "Paths, quoted as in a shell"},
          {"Current", "--current", Files, true, "Paths, quoted as in a shell"},
          {"Budget", "--max-regression", Text, false, "0.05"},
          format}},
        {"Audit the candidates",
         "Changes b, then A, then the seed, to catch cached answers and stale state.",
         {"audit"},
         {{"Candidates", "--candidates", Text, false, "All that can run"},
          {"Your worker", "--worker", Text, false, "Its command, to audit its candidates"}},
         Tool::MachinePrintout},
        {"Trace a solver",
         "Captures ten gated solves on the GPU, and opens the trace.",
         {"trace", "capture"},
         solverFields("--case", "cuda-native",
                      {"Trace file", "--output", NewPath, true, "A new .sstrace file"}),
         Tool::Trace},
        {"Convert a trace",
         "For Perfetto (chrome), for a spreadsheet (csv), or to reopen it quickly (sstrace).",
         {"trace", "export"},
         {{"Trace", "", File, true},
          {"Format", "--format", Choice, true, "chrome|csv|sstrace"},
          {"Write to", "--output", NewPath, true}}},
        {"Check the machine",
         "What can run and be captured, with a remedy for each problem.",
         {"doctor"},
         {},
         Tool::MachinePrintout},
    };
}

} // namespace

const std::vector<Tool>& tools() {
    static const std::vector<Tool> all = makeTools();
    return all;
}

} // namespace solverscope
