#include "tests/fuzz/targets.hpp"

#include "profiler/evidence/benchmark_json.hpp"
#include "profiler/evidence/inputs.hpp"
#include "profiler/evidence/integrity.hpp"
#include "profiler/evidence/reader.hpp"
#include "profiler/notes/notes.hpp"
#include "profiler/protocol/channel.hpp"
#include "profiler/protocol/messages.hpp"
#include "profiler/protocol/progress.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/report/report.hpp"
#include "profiler/report/saved_reports.hpp"
#include "profiler/report/strict/strict_report.hpp"
#include "profiler/report/strict/strict_tables.hpp"
#include "profiler/report/tables/cross_tables.hpp"
#include "profiler/system/descriptor.hpp"

#include <fcntl.h>

namespace solverscope::fuzz {
namespace {

void renderEverywhere(const Report& report) {
    requireHarmlessText(render(report, OutputFormat::Text));
    requireJson(render(report, OutputFormat::Json));
    require(render(report, OutputFormat::Html).find("<script") == std::string::npos,
            "a name is never markup");
    for (const auto format : {OutputFormat::Markdown, OutputFormat::Csv, OutputFormat::Latex}) {
        render(report, format);
    }
}

void exerciseComparison(const SideSamples& a, const SideSamples& b) {
    const Comparison comparison = compare(a, b, {});
    const Report report{strictHeadlines(comparison), {strictTable(comparison)}};
    renderEverywhere(report);
    requireJson(comparisonJson(comparison, report.headlines));
}

/// As a forger would, gives the manifest the hashes of what the files now hold.
void writeMendedFolder(const test::TempDir& folder, const std::vector<std::string>& parts) {
    Manifest manifest = decodeManifest(parts.front());
    for (std::size_t i = 1; i < parts.size(); ++i) {
        folder.write(std::to_string(i), parts[i]);
        for (ManifestEntry& entry : manifest.files) {
            entry.sha256 = entry.path == std::to_string(i) ? sha256(parts[i]) : entry.sha256;
        }
    }
    folder.write(kManifestName, encode(manifest));
}

/// Whether the line is a reply of this kind, or a refusal.
bool decodesAs(Reply reply, const std::string& line) {
    try {
        if (!decodeReply(line, reply)) {
            requireJson(encode(reply));
        }
        return true;
    } catch (const Error&) {
        return false;
    }
}

void decodeMessage(const std::string& line) {
    if (const auto event = decodeProgress(line)) {
        durationText(event->secondsLeft.value_or(0));
        return;
    }
    bool isReply = false;
    for (const Reply& reply :
         std::initializer_list<Reply>{HelloReply{}, SolveReply{}, TimeReply{}, BandwidthReply{},
                                      GpuStatus{}, IdentifyReply{}}) {
        isReply = decodesAs(reply, line) || isReply;
    }
    decodesAs(LoadReply{}, line);
    if (!isReply) {
        requireJson(encode(decodeRequest(line)));
    }
}

} // namespace

void fuzzEvidence(std::string_view parts) {
    const test::TempDir folder;
    const std::vector<std::string> files = splitParts(parts);
    writeMendedFolder(folder, files);
    checkHashes(folder.path());
    const Evidence evidence = readEvidence(folder.path());
    const std::span one(&evidence, 1);
    Report report = fullReport(one);
    report.tables.push_back(buildTable("history", one));
    report.tables.push_back(replayTable(evidence, evidence));
    renderEverywhere(report);
    if (!evidence.campaign.ab) {
        exerciseComparison(gatherSamples(one, Side::Baseline), gatherSamples(one, Side::Current));
    }
    const std::string json = render(report, OutputFormat::Json);
    require(!figureDifference(json, json), "a report bears itself out");
    requireUndamaged(evidence);
    withInputsLocated(evidence.campaign.plan, folder.path(), {});
}

void fuzzPlan(std::string_view text) {
    const Plan plan = readPlan(scratch().write("plan", text));
    validate(plan);
    const std::string saved = encode(plan);
    require(encode(decodePlan(saved)) == saved, "a saved plan reads back");
    for (const Variant& variant : plan.variants) {
        parseVariant(variantText(variant));
    }
}

void fuzzNotes(std::string_view text) {
    const auto hasLineBreak = [](const std::string& word) { return word.find('\n') != word.npos; };
    for (const NotesStep& step : parseNotes(text, "notes.md").steps) {
        if (!step.view.empty() && std::ranges::none_of(step.view, hasLineBreak)) {
            try {
                const Notes again = parseNotes(stepMarkdown(step), "again.md");
                require(again.steps.size() == 1 && again.steps[0].view == step.view &&
                            again.steps[0].answers.empty(),
                        "a step's text never becomes structure");
            } catch (const Error& refusal) {
                require(false, std::string("a saved step opens again: ") + refusal.what());
            }
        }
    }
}

void fuzzBenchmarks(std::string_view parts) {
    const std::vector<std::string> texts = splitParts(parts);
    const ImportedFile a = readBenchmarkJson(scratch().write("a", texts.front()));
    const ImportedFile b = readBenchmarkJson(scratch().write("b", texts.back()));
    exerciseComparison(gatherSamples({&a, 1}), gatherSamples({&b, 1}));
}

void fuzzMessages(std::string_view stream) {
    const Descriptor in(open(scratch().write("messages", stream).c_str(), O_RDONLY | O_CLOEXEC));
    Channel channel(in.get(), -1);
    for (auto lines = std::ranges::count(stream, '\n'); lines > 0; --lines) {
        decodeMessage(channel.readLine());
    }
    std::vector<std::byte> rest(stream.size() - (stream.rfind('\n') + 1));
    channel.read(rest);
    require(std::ranges::equal(rest, std::as_bytes(std::span(stream).last(rest.size()))),
            "the bytes behind a line arrive whole");
}

} // namespace solverscope::fuzz
