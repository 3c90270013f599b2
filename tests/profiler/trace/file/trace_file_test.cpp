#include "profiler/trace/file/trace_file.hpp"

#include "profiler/trace/file/file_events.hpp"
#include "profiler/trace/file/file_sections.hpp"
#include "profiler/trace/file/file_tables.hpp"
#include "tests/profiler/trace/file/version1.hpp"
#include "tests/profiler/trace/traces.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

#include <random>

namespace solverscope::test {
namespace {

using testing::HasSubstr;

Trace randomTrace(unsigned seed, std::size_t eventCount) {
    std::mt19937_64 random(seed);
    const auto anyWidth = [&] { return static_cast<std::int64_t>(random() >> (2 + seed % 60)); };
    const auto upTo = [&]<class T>(T last) {
        return static_cast<T>(random() % (static_cast<std::uint64_t>(last) + 1));
    };
    Trace trace = version1Trace();
    for (std::size_t i = 0; i < eventCount; ++i) {
        trace.events.add({upTo(kLastEventKind), trace.strings.intern(std::to_string(upTo(300))),
                          upTo(TrackId{5}), anyWidth() * (1 - 2L * upTo(1)), anyWidth() - 1,
                          upTo(~0U), upTo(~0U), anyWidth() - 1, random(), upTo(kLastCopyDirection),
                          upTo(kLastMemoryKind), upTo(kLastMemoryKind), upTo(true)});
    }
    addRandomExtras(trace, seed, std::array{"", "[1, 2]", "main.py"});
    return trace;
}

class TraceFile : public testing::Test {
protected:
    Trace decode(std::string_view bytes) { return readTrace(dir.write("a.sstrace", bytes)); }

    std::string refusal(std::string_view bytes) {
        try {
            decode(bytes);
        } catch (const Error& error) {
            return error.what();
        }
        return "accepted";
    }

    /// A file with valid checksums around any content.
    std::string wrap(const std::vector<std::string>& sections) {
        std::string file = good.substr(0, 12);
        for (const std::string& section : sections) {
            appendSection(file, section);
        }
        return file;
    }

    TempDir dir;
    std::string good = encodeTrace(version1Trace());
};

TEST_F(TraceFile, ReadsVersion1) {
    EXPECT_TRUE(decode(kVersion1File) == version1Trace());
}

TEST_F(TraceFile, RoundTrips) {
    EXPECT_TRUE(decode(encodeTrace({})) == Trace{});
    for (unsigned seed = 0; seed < 60; ++seed) {
        const Trace trace = randomTrace(seed, seed == 7 ? 140'000 : seed * 5);
        ASSERT_TRUE(decode(encodeTrace(trace)) == trace) << "seed " << seed;
    }
}

TEST_F(TraceFile, HoldsEventsThatCompressBeyondTheExpansionLimit) {
    TraceBuilder b;
    for (int i = 0; i < 2 * 65536; ++i) {
        b.add(EventKind::Kernel, "same", 0, 1);
    }
    EXPECT_TRUE(decode(encodeTrace(b.trace)) == b.trace);
}

TEST_F(TraceFile, TakesUnder16BytesAnEventOnDiskAnd64InMemory) {
    std::mt19937 random(1);
    const auto jitterNs = [&] { return static_cast<std::int64_t>(2000 + random() % 8000); };
    TraceBuilder b;
    std::int64_t nowNs = 1'800'000'000'000'000'000;
    for (std::uint32_t id = 1; id < 300'000; id += 1 + random() % 9) {
        nowNs += 2 * jitterNs();
        b.add(EventKind::RuntimeCall, "cudaLaunchKernel", nowNs, jitterNs(), id);
        b.add(EventKind::Kernel, std::to_string(random() % 50), nowNs + jitterNs(), jitterNs(), id);
    }
    EXPECT_LE(encodeTrace(b.trace).size(), 16 * b.trace.events.size());
    // A column is no wider than its field, so the padded struct bounds their sum.
    EXPECT_LE(sizeof(Event), 64U);
}

TEST_F(TraceFile, NamesWhatItCannotRead) {
    EXPECT_THAT(refusal("{\"traceEvents\": []}"), HasSubstr("a.sstrace: not a SolverScope trace"));
    EXPECT_THAT(refusal(good + "x"), HasSubstr("left over"));
    EXPECT_THAT(refusal(good.replace(8, 1, "\x09")), HasSubstr("version 9 is newer"));
    for (const auto& path : {dir / "absent", dir.path()}) {
        EXPECT_THAT([&] { readTrace(path); },
                    testing::ThrowsMessage<Error>(HasSubstr("cannot read the trace")));
    }
}

TEST_F(TraceFile, RefusesEveryCut) {
    for (std::size_t size = 0; size < good.size(); ++size) {
        ASSERT_THAT(refusal(good.substr(0, size)), HasSubstr("a.sstrace: ")) << size;
    }
}

TEST_F(TraceFile, NoFlippedBitChangesATraceUnnoticed) {
    for (std::size_t bit = 0; bit < 8 * good.size(); ++bit) {
        std::string bytes = good;
        bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ (1 << bit % 8));
        if (refusal(bytes) == "accepted") {
            ASSERT_TRUE(decode(bytes) == version1Trace()) << bit;
        }
    }
}

TEST_F(TraceFile, RefusesSizesThatTheFileCannotBack) {
    VarintWriter tables;
    tables.put(900'000'000);
    encodeTables({}, tables);
    encodeAttributes({}, tables);
    tables.put(0);
    EXPECT_THAT(refusal(wrap({tables.bytes})), HasSubstr("cannot hold the 900000000 events"));

    // A megabyte of zeros, without the padding that the writer adds.
    const std::string frame = wrap({std::string(1 << 20, '\0')}).substr(16, 200);
    std::string bomb = wrap({});
    appendUint32(bomb, frame.size());
    EXPECT_THAT(refusal(bomb + frame), HasSubstr("unpacks to more"));
}

TEST_F(TraceFile, DamageUnderAValidChecksumNeverGivesADanglingId) {
    const Trace original = randomTrace(59, 20);
    VarintWriter tables;
    tables.put(original.events.size());
    encodeTables(original, tables);
    encodeAttributes(original.attributes, tables);
    tables.put(0);
    VarintWriter block;
    encodeEventBlock(original.events, 0, original.events.size(), block);

    std::mt19937 random(2);
    int refused = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        std::vector sections{tables.bytes, block.bytes};
        std::string& victim = sections[trial % 2];
        victim[random() % victim.size()] = static_cast<char>(random());
        try {
            const Trace trace = decode(wrap(sections));
            for (std::size_t i = 0; i < trace.events.size(); ++i) {
                ASSERT_LT(static_cast<std::size_t>(trace.events.names[i]), trace.strings.size());
                ASSERT_LT(static_cast<std::size_t>(trace.events.tracks[i]), trace.tracks.size());
                ASSERT_LT(static_cast<std::size_t>(trace.eventProcess(i)), trace.processes.size());
                ASSERT_LT(static_cast<std::size_t>(trace.events.attributes[i]),
                          trace.attributes.sets().size());
            }
        } catch (const Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 500);
    EXPECT_LT(refused, 2000);
}

} // namespace
} // namespace solverscope::test
