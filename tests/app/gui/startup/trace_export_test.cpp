#include "app/gui/scene/samples.hpp"
#include "app/gui/scene/scene_figure.hpp"
#include "app/gui/startup/view_export.hpp"
#include "profiler/system/sha256.hpp"
#include "profiler/system/shell_words.hpp"
#include "solverscope/error.hpp"
#include "tests/app/gui/exports.hpp"
#include "tests/app/gui/saved_traces.hpp"
#include "tests/widgets/qt_fixture.hpp"
#include "widgets/style/text.hpp"
#include "widgets/timeline/activity_style.hpp"

#include <QImage>

namespace solverscope::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class TraceExport : public QtFixture {
protected:
    /// Without starting the program.
    std::filesystem::path saved(const QStringList& arguments, const char* name) {
        const Invocation call = parseInvocation(QStringList{"gui", "--output", name} + arguments);
        saveFigure(exportedFigure(call, {}), folder / name, call.style);
        return folder / name;
    }

    QString a = saveTrace(folder, "a <b>&.sstrace", inventTrace(kWastefulSolver));
    QString b = saveTrace(folder, "b.sstrace", inventTrace(kFrugalSolver));
};

TEST_F(TraceExport, EveryViewInEveryFormatHoldsItsDataAndProvenance) {
    const std::string hash = sha256OfFile(b.toStdString()).substr(0, 12);
    for (const auto& [view, words] : {std::pair{"timeline", "GPU 0 stream 7"},
                                      {"diff", "cudaMalloc call removed 2 0"},
                                      {"lifecycle", "A: 10"},
                                      {"table:counts", "stream_sync 10 2"}}) {
        SCOPED_TRACE(view);
        const QStringList arguments{a, b, "--export", view};
        EXPECT_THAT(wordsInSvg(saved(arguments, "a.svg")),
                    AllOf(HasSubstr(words), HasSubstr(hash), HasSubstr("a <b>&.sstrace")));
        EXPECT_THAT(readText(folder / "a.svg"), ::testing::Not(HasSubstr("<image")));
        EXPECT_THAT(QImage(saved(arguments, "a.png").c_str()).text("Description").toStdString(),
                    HasSubstr(hash));
        EXPECT_THAT(readText(saved(arguments, "a.pdf")),
                    AllOf(::testing::StartsWith("%PDF"), HasSubstr("/FontDescriptor")));
    }
}

TEST_F(TraceExport, TheProgramNeedsNoDisplay) {
    const QString file = (folder / "t.png").c_str();
    const Exit exit = runGui({a, b, "--export", "timeline", "--repetition", "2", "--view",
                              "-10us:0.1ms", "--find", "malloc", "--output", file});
    EXPECT_EQ(exit.code, 0) << exit.err;
    const QImage image(file);
    EXPECT_THAT(image.text("Description").toStdString(),
                HasSubstr("From −10 µs to 100 µs; 0 is the start of occurrence 2"));
    EXPECT_GT(pixelsOf(image, activityStyle(Activity::Allocation).colour), 5000);
    EXPECT_LT(pixelsOf(image, activityStyle(Activity::Kernel).colour), 500) << "but for the legend";
}

TEST_F(TraceExport, ACopiedCommandGivesTheSameStack) {
    TraceStack stack{{{loadTrace({a})}, {loadTrace({b}), 6000}}, {"iteration", 7}, {{-5, 90'000}}};
    const QString command = traceExportCommand(stack, {}, "diff", {});
    const Invocation call = parseInvocation(toQt(splitWords(command.toStdString())));
    TraceStack again{{{stack.traces[0].loaded}, {stack.traces[1].loaded}}};
    applyChoice(call.traces, again);
    EXPECT_EQ(call.paths, QStringList({a, b}));
    EXPECT_EQ(again.repetition, stack.repetition);
    EXPECT_EQ(again.window, stack.window);
    EXPECT_EQ(again.traces[1].originNs, 6000);
}

TEST_F(TraceExport, SaysWhatCannotBeDone) {
    const QString evidence = samplePaths({"scopes"}).front();
    const QString empty = saveTrace(folder, "empty.sstrace", {});
    const std::vector<std::pair<QStringList, const char*>> cases{
        {{a, "--export", "diff"}, "2 to 26 traces"},
        {{a, "--export", "scopes"}, "timeline, lifecycle, summary"},
        {{a, "--export", "table:nothing"}, "kernels"},
        {{a, evidence, "--export", "lifecycle"}, "not both"},
        {{evidence, "--export", "timeline"}, "not a trace"},
        {{empty, "--export", "timeline"}, "no event has a time"},
        {{a, "--export", "timeline", "--range", "step"}, "iteration"},
        {{a, "--export", "timeline", "--repetition", "4"}, "more than 3"},
        {{a, "--export", "timeline", "--view", "5:1"}, "FROM:TO"},
        {{a, "--export", "timeline", "--origin", "B=5"}, "--origin"},
        {{a, "--export", "timeline", "--losses"}, "for evidence"}};
    for (const auto& each : cases) {
        EXPECT_THAT([&] { saved(each.first, "x.png"); },
                    ::testing::ThrowsMessage<Error>(HasSubstr(each.second)));
    }
    EXPECT_FALSE(std::filesystem::exists(folder / "x.png"));
}

TEST_F(TraceExport, EveryViewFitsAColumnOfAPaperWithItsCaptionBesideIt) {
    const QStringList ranks = samplePaths({"traces/ranks"});
    for (const QString& view : traceViewNames()) {
        QStringList options{"--export", view,     "--width", "3.3in",
                            "--bare",   "--grey", "--scale", "1"};
        if (view == "diff" || view == "statistics") {
            options << "--columns" << "name";
        }
        const QImage image(
            saved((view == "ranks" ? ranks : QStringList{a, b}) + options, "column.png").c_str());
        EXPECT_NEAR(image.width() / (0.0254 * image.dotsPerMeterX()), 3.3, 0.01)
            << view.toStdString();
        EXPECT_TRUE(image.allGray()) << view.toStdString();
        EXPECT_THAT(readText(folder / "column.caption.txt"), HasSubstr("SHA-256"));
    }
    const auto file = saved({a, "--export", "summary", "--width", "8.4cm", "--bare"}, "column.svg");
    EXPECT_THAT(wordsInSvg(file),
                AllOf(HasSubstr("Top kernel"), ::testing::Not(HasSubstr("SHA-256"))));
    EXPECT_THAT(readText(saved({a, "--export", "flame", "--width", "3.3in"}, "column.pdf")),
                HasSubstr("/MediaBox [0 0 238."));
    EXPECT_THAT([&] { saved({a, "--export", "table:kernels", "--width", "3in"}, "no.pdf"); },
                ::testing::ThrowsMessage<Error>(HasSubstr("fewer columns")));
}

} // namespace
} // namespace solverscope::test
