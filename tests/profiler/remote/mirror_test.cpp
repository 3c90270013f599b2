#include "profiler/evidence/integrity.hpp"
#include "profiler/remote/mirror.hpp"
#include "profiler/system/sha256.hpp"
#include "solverscope/error.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

namespace solverscope::test {
namespace {

namespace fs = std::filesystem;

class Mirrors : public testing::Test {
protected:
    /// As a remote side does it: the file, then a manifest that lists it too.
    void send(const std::string& name, const std::string& bytes) {
        mirror.take(name, bytes);
        manifest.files.push_back({name, FileKind::Block, sha256(bytes)});
        mirror.take(kManifestName, encode(manifest));
    }

    void expectRefusal(const std::vector<ManifestEntry>& files, const std::string& cause) {
        EXPECT_THAT([&] { mirror.take(kManifestName, encode(Manifest{.files = files})); },
                    testing::ThrowsMessage<Error>(testing::HasSubstr(cause)));
    }

    TempDir dir;
    EvidenceMirror mirror{dir / "e", false};
    Manifest manifest;
};

TEST_F(Mirrors, WriteAFileOnlyWithItsManifestAndCopyInputsFromHere) {
    mirror.findInputsAmong({dir.write("b.mtx", "other"), dir.write("a.mtx", "matrix")});
    mirror.take("blocks/stray.json", "unlisted");
    EXPECT_FALSE(fs::exists(dir / "e"));
    manifest.files.push_back({"inputs/h/a.mtx", FileKind::Input, sha256("matrix")});
    send("blocks/0000.json", "first");

    const Integrity integrity = checkHashes(dir / "e");
    EXPECT_EQ(integrity.files.size(), 3U);
    EXPECT_THAT(integrity.files, testing::Each(testing::Field(&FileCheck::problem, std::nullopt)));
    EXPECT_THAT(integrity.unlisted, testing::IsEmpty());
    EXPECT_THAT([&] { EvidenceMirror(dir / "e", true); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("another campaign is writing")));
}

TEST_F(Mirrors, TakeNoNameThatLeadsElsewhereOrIsNoEvidence) {
    for (const std::string& name : std::vector<std::string>{
             "../x", dir / "x", "blocks/../../x", "blocks/./x", "blocks//x", "blocks/", "",
             "notes.txt", "confirmation.json", std::string("blocks/a\0b", 10)}) {
        EXPECT_THROW(mirror.take(name, ""), Error) << name;
        expectRefusal({{name, FileKind::Block, sha256("")}}, name.substr(0, name.find(char{})));
    }
    EXPECT_TRUE(fs::is_empty(dir.path()));

    send("blocks/0000.json", "first");
    fs::create_directory_symlink(dir.path(), dir / "e/reports");
    EXPECT_THROW(send("reports/x", ""), Error);
    EXPECT_FALSE(fs::exists(dir / "x"));
}

TEST_F(Mirrors, NeverLoseOrChangeWhatTheyHold) {
    send("blocks/0000.json", "first");
    const std::string before = readText(dir / "e/manifest.json");
    const ManifestEntry first = manifest.files.front();
    const ManifestEntry changed{first.path, first.kind, sha256("second")};
    mirror.take(first.path, "second");
    expectRefusal({}, "drops or replaces");
    expectRefusal({changed}, "drops or replaces");
    expectRefusal({first, changed}, "twice");
    mirror.take("blocks/0001.json", "damaged");
    expectRefusal({first, {"blocks/0001.json", FileKind::Block, sha256("whole")}}, "SHA-256");
    EXPECT_EQ(readText(dir / "e/blocks/0000.json"), "first");
    EXPECT_EQ(readText(dir / "e/manifest.json"), before);
}

} // namespace
} // namespace solverscope::test
