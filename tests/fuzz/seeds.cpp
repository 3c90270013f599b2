#include "tests/fuzz/seeds.hpp"

#include "profiler/evidence/reader.hpp"
#include "profiler/trace/file/file_sections.hpp"
#include "profiler/trace/file/trace_file.hpp"
#include "profiler/trace/formats/export/export_trace.hpp"
#include "profiler/trace/formats/open_trace.hpp"
#include "profiler/trace/record/spool_writer.hpp"
#include "solvers/problems/input/archive.hpp"
#include "tests/fuzz/targets.hpp"

#include <sstream>

namespace solverscope::fuzz {
namespace {

namespace fs = std::filesystem;
using test::fixtures;
using test::readText;
using test::sourceDir;

Inputs storedInputs(const char* kind, std::string_view target) {
    Inputs inputs;
    std::error_code absent;
    for (const auto& file :
         fs::directory_iterator(sourceDir() / "tests/fuzz" / kind / target, absent)) {
        inputs[file.path().filename()] = readText(file);
    }
    return inputs;
}

/// Small ones, since a fuzzer's speed follows the size of its inputs.
std::map<std::string, Trace> seedTraces() {
    std::map<std::string, Trace> traces;
    for (const char* file :
         {"resources/samples/traces/native-persistent.sstrace",
          "tests/fixtures/version-1/evidence/captures/0000-dense-8-cuda-native-session.sstrace",
          "tests/fixtures/version-2/stacks-and-counters.sstrace",
          "tests/fuzz/seeds/chrome/pytorch.json", "tests/fuzz/seeds/csv/summaries.csv",
          "tests/fuzz/seeds/csv/traces.csv"}) {
        traces[fs::path(file).stem()] = openTrace(sourceDir() / file);
    }
    for (CounterSeries& series : traces["stacks-and-counters"].counters) {
        series.timesNs.resize(4);
        series.values.resize(4);
    }
    for (const auto& [name, sql] : storedInputs("seeds", "sqlite")) {
        traces[name] = openTrace(scratch().write("seed", databaseOf(sql)));
    }
    return traces;
}

std::string exported(const Trace& trace, ExportFormat format) {
    exportTrace(trace, format, scratch() / "seed");
    return readText(scratch() / "seed");
}

/// What follows the file's header, as the parts that `next` reads.
template <class Next>
std::string partsBehind(std::size_t headerBytes, const std::string& file, Next next) {
    std::istringstream in(file);
    SectionReader reader(in, file.size());
    reader.readBytes(headerBytes);
    std::vector<std::string> parts;
    while (reader.remaining() > 0) {
        parts.push_back(next(reader));
    }
    return joinParts(parts);
}

std::string unpackedSections(const Trace& trace) {
    return partsBehind(kTraceMagic.size() + sizeof kTraceFileVersion, encodeTrace(trace),
                       [](SectionReader& in) { return in.readSection(); });
}

/// The chunks that a collector would have written for these events.
std::string spoolChunks(const Trace& trace) {
    const test::TempDir folder;
    SpoolWriter writer(folder.path(), 100, "program");
    for (std::uint32_t i = 0; i < trace.events.size(); ++i) {
        Event event = trace.events[i];
        const Track& track = trace.tracks[static_cast<std::size_t>(event.track)];
        const auto id = static_cast<std::uint32_t>(track.id);
        event.name = writer.intern(trace.eventName(i));
        if (event.kind == EventKind::Range) {
            writer.addRangeStart(i, event.startNs, id, event.name);
            writer.addRangeEnd(i, trace.events.endNs(i));
        } else {
            writer.addEvent(event, {track.kind, 0, id, event.graph});
        }
    }
    const StackId python =
        writer.addFrame({}, {writer.intern("a.py"), writer.intern("f"), 3, true});
    writer.addCallStack(1, writer.addFrame(python, {writer.intern("liba.so"), {}, 4096}));
    writer.addStackSample(100, 2000, python);
    writer.addCounters(0, 1000, 51'000, {64, 32, 5000});
    writer.addLoss("dropped_records", 1, "a seed");
    writer.finish();
    return partsBehind(kSpoolMagic.size(), readText(*fs::directory_iterator(folder.path())),
                       [](SectionReader& in) { return in.readBytes(in.readUint32()); });
}

/// Reading evidence opens no report or trace. Few blocks make too few samples for the bootstrap,
/// which takes most of the time.
std::string evidenceParts(const fs::path& folder, int filesOfEachKind) {
    Manifest manifest = decodeManifest(readManifestText(folder));
    std::map<FileKind, int> seen;
    std::erase_if(manifest.files, [&](const ManifestEntry& entry) {
        return entry.kind == FileKind::Report || entry.kind == FileKind::Trace ||
               entry.kind == FileKind::Input || ++seen[entry.kind] > filesOfEachKind;
    });
    std::vector<std::string> parts(1);
    for (ManifestEntry& entry : manifest.files) {
        parts.push_back(readText(folder / entry.path));
        if (entry.kind == FileKind::Campaign) {
            Campaign campaign = decodeCampaign(parts.back());
            campaign.plan.cases = {{"dense-8"}, {"1"}};
            parts.back() = encode(campaign);
        }
        entry = {std::to_string(parts.size() - 1), entry.kind};
    }
    parts.front() = encode(manifest);
    return joinParts(parts);
}

std::string zipParts(const fs::path& path) {
    const InputFile file(path);
    std::vector<std::string> parts;
    for (Archive zip = Archive::zip(file); zip.next();) {
        parts.push_back(zip.names().back());
        parts.emplace_back(zip.openMember().nextBlock());
    }
    return joinParts(parts);
}

void addTraceSeeds(std::string_view target, Inputs& seeds) {
    for (const auto& [name, trace] : seedTraces()) {
        if (trace.events.size() > 50 && (target == "chrome" || target == "csv")) {
            continue; // As text it is ten times as large.
        }
        seeds["from-" + name] = target == "sstrace"  ? unpackedSections(trace)
                                : target == "spool"  ? spoolChunks(trace)
                                : target == "chrome" ? exported(trace, ExportFormat::Chrome)
                                : target == "csv"    ? exported(trace, ExportFormat::Csv)
                                                     : exported(trace, ExportFormat::Native);
    }
}

} // namespace

Inputs seedsOf(std::string_view target) {
    const fs::path version1 = fixtures() / "version-1";
    const fs::path formats = fixtures() / "formats";
    Inputs seeds = storedInputs("seeds", target);
    if (target == "npz") {
        for (const char* name :
             {"csr-int64-duplicates.npz", "csc-float32-stored.npz", "coo-int16.npz",
              "coo-coords.npz", "dia.npz", "bsr.npz", "dense.npz"}) {
            seeds[name] = zipParts(formats / name);
        }
    } else if (target == "petsc") {
        for (const char* name : {"int32-system.petsc", "int32-system.petsc.gz", "int32-dense.petsc",
                                 "int64-many.petsc"}) {
            seeds[name] = readText(formats / name);
        }
    } else if (target == "archives") {
        for (const char* name :
             {"csr.npz", "csr-zip64.npz", "posix.tar", "system.tar.gz", "only.tar.gz"}) {
            seeds[name] = readText(formats / name);
        }
    } else if (target == "evidence") {
        seeds["run"] = evidenceParts(version1 / "evidence", 1);
        seeds["ab"] = evidenceParts(version1 / "ab", 4);
        seeds["confirmation"] = evidenceParts(version1 / "ab/confirmation", 2);
    } else if (target == "notes") {
        seeds["fixture"] = readText(fixtures() / "version-2/notes.md");
    } else if (target == "plan") {
        seeds["fixture"] = readText(version1 / "plan.json");
        seeds["variants"] = R"({"format": "solverscope-plan", "version": 1, "cases": ["dense-4"],
            "variants": ["a=petsc,options=-x 1,2,role=native", "hypre,threshold=0.5",
                         {"name": "b", "candidate": "c", "settings": {"d": 1.5}}]})";
    } else if (target == "containers") {
        for (const auto& [name, sql] : storedInputs("seeds", "sqlite")) {
            seeds[name] = databaseOf(sql);
        }
        addTraceSeeds(target, seeds);
    } else if (target == "sstrace" || target == "spool" || target == "chrome" || target == "csv") {
        addTraceSeeds(target, seeds);
    }
    return seeds;
}

Inputs findingsOf(std::string_view target) {
    return storedInputs("found", target);
}

} // namespace solverscope::fuzz
