#include "profiler/remote/greeting.hpp"
#include "profiler/remote/link.hpp"
#include "profiler/system/descriptor.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>
#include <sys/socket.h>

namespace solverscope::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Links : public testing::Test {
protected:
    void SetUp() override {
        std::array<int, 2> ends{};
        ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
        nearEnd = Descriptor(ends[0]);
        remoteEnd = Descriptor(ends[1]);
    }

    Descriptor nearEnd;
    Descriptor remoteEnd;
};

TEST_F(Links, CarryFilesOfAnySizeAndAnyBytesInOrder) {
    const TempDir dir;
    std::string large(1 << 20, '\0');
    for (std::size_t i = 0; i < large.size(); ++i) {
        large[i] = static_cast<char>(i * 7 / 3);
    }
    Link near(nearEnd.get(), nearEnd.get());
    Link far(remoteEnd.get(), remoteEnd.get());
    near.postFile("line\nbreak\xff", dir.write("large", large));
    near.postFile("empty", dir.write("empty", ""));
    near.postContent("held", large + "!");
    near.post(FrameKind::Run);

    std::vector<std::pair<std::string, std::string>> files;
    for (std::optional<Frame> frame; !frame || frame->kind != FrameKind::Run;) {
        frame = far.take();
        if (!frame) {
            near.exchange({}, 0);
            far.exchange({}, 0);
        } else if (frame->kind == FrameKind::File) {
            files.emplace_back(frame->payload, "");
        } else {
            files.back().second += frame->payload;
        }
    }
    const decltype(files) sent{{"line\nbreak\xff", large}, {"empty", ""}, {"held", large + "!"}};
    EXPECT_TRUE(files == sent);

    near.postFile("gone", dir / "gone");
    EXPECT_THAT([&] { near.exchange(); }, ThrowsMessage<Error>(HasSubstr("gone: cannot read")));
}

TEST_F(Links, RefuseWhatIsNoFrame) {
    for (const std::string& bytes : std::vector<std::string>{
             "0: data 1\nx\n", "data -1\n", "data 99999999999\n", "data 17000000\n", "data\n",
             "data 1\r\nx\r\n", "data 1\nxx\n", "\n", std::string(40, 'd')}) {
        Link link(nearEnd.get(), nearEnd.get(), bytes);
        EXPECT_THROW(link.take(), LinkLost) << bytes;
    }
    EXPECT_FALSE(Link(nearEnd.get(), nearEnd.get(), "heartbeat 0\n\ndata 2\nx").take());
}

TEST_F(Links, SendHeartbeatsWhileIdleAndGiveUpOnSilence) {
    Link near(nearEnd.get(), nearEnd.get());
    near.setIdleTimeout(1);
    const auto listen = [&] {
        for (;;) {
            near.exchange();
        }
    };
    EXPECT_THAT(listen, ThrowsMessage<LinkLost>(HasSubstr("nothing was received for 1 s")));
    std::string heard(13, ' ');
    ASSERT_EQ(recv(remoteEnd.get(), heard.data(), heard.size(), MSG_DONTWAIT), 13);
    EXPECT_EQ(heard, "heartbeat 0\n\n");
}

TEST(Greeting, IsFoundAfterNoiseHoweverItIsCut) {
    GreetingReader reader({"ssh gpu"});
    const std::string text = "Welcome!\r\nno line end" + greetingText();
    for (const char c : text.substr(0, text.size() - 1)) {
        ASSERT_FALSE(reader.add({&c, 1}));
    }
    ASSERT_TRUE(reader.add("\nscratch 1\n/\n"));
    EXPECT_EQ(reader.rest(), "scratch 1\n/\n");
}

TEST(Greeting, OfAnotherProtocolOrThroughALabellingLauncherIsRefused) {
    for (const auto& [bytes, cause] : std::vector<std::pair<std::string, std::string>>{
             {"solverscope-remote: protocol 99 9.0 (abc)\n", "9.0 (abc) with remote protocol 99"},
             {"0: \n0: solverscope-remote: starting\n", "labels each line"},
             {std::string(2 << 20, 'y'), "no greeting"}}) {
        const auto read = [&text = bytes] { GreetingReader({"srun"}).add(text); };
        EXPECT_THAT(read, ThrowsMessage<Error>(HasSubstr(cause)));
    }
}

} // namespace
} // namespace solverscope::test
