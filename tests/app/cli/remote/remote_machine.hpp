#pragma once

#include "profiler/system/installation.hpp"
#include "profiler/system/shell_words.hpp"
#include "tests/app/cli/cli.hpp"

namespace solverscope::test {

inline constexpr const char* kOneUnknown = "%%MatrixMarket matrix array real general\n1 1\n2\n";

/// Commands run in `here` and name their files relative to it, so the remote side, which works in
/// another folder, finds only what is sent. Every test has to leave the remote TMPDIR empty.
class RemoteMachine : public testing::Test {
protected:
    void TearDown() override {
        EXPECT_TRUE(eventually([this] { return std::filesystem::is_empty(remoteTemp.path()); }));
    }

    /// The whole command line. Options go ahead of any "--".
    [[nodiscard]] Words through(const Words& launcher, Words arguments) const {
        const auto program = there / "it's \"far\" $HOME";
        std::error_code alreadyThere;
        std::filesystem::create_symlink(programPath("solverscope"), program, alreadyThere);
        const Words options{"--launcher", joinWords(launcher), "--remote-program", program};
        arguments.insert(std::ranges::find(arguments, "--"), options.begin(), options.end());
        return Words{"env", "-C", here.path(), programPath("solverscope")} + arguments;
    }

    void expectVerified(const std::string& folder) const {
        const Outcome verified = cli({"verify", here / folder});
        EXPECT_THAT(verified.out, testing::StartsWith("Verified")) << verified.err;
    }

    TempDir here;
    TempDir there;
    TempDir remoteTemp;
};

} // namespace solverscope::test
