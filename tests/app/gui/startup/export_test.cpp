#include "app/gui/views/views.hpp"
#include "profiler/evidence/reader.hpp"
#include "profiler/system/installation.hpp"
#include "tests/app/gui/exports.hpp"
#include "tests/app/gui/invented_evidence.hpp"
#include "tests/widgets/qt_fixture.hpp"
#include "widgets/style/candidate_style.hpp"

#include <QImage>
#include <QProcess>

namespace solverscope::test {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;

class Export : public QtFixture {
protected:
    /// Without starting the program, which the other tests do.
    fs::path saved(const std::string& view, const char* name) {
        saveFigure(figureOf(buildView(view, std::vector{readEvidence(evidence)})), folder / name);
        return folder / name;
    }

    fs::path exported(const std::string& view, const char* name, const QStringList& more = {}) {
        const Exit exit = runGui(QStringList{evidence.c_str(), "--export", view.c_str(), "--output",
                                             (folder / name).c_str()} +
                                 more);
        EXPECT_EQ(exit.code, 0) << exit.err;
        return folder / name;
    }

    fs::path evidence =
        saveEvidence(inventEvidence({.cases = {{.matrix = "dense-64"}, {.matrix = kAwkwardName}},
                                     .candidates = {"cuda-native", "torch-cuda"},
                                     .capture = true}),
                     folder / "run");
};

TEST_F(Export, EveryViewInEveryFormatHoldsItsDataAndProvenance) {
    const std::map<std::string, std::string> figures{{"scopes", "3.000"},
                                                     {"ratios", "1.500 loss"},
                                                     {"lifecycle", "57.5"},
                                                     {"table:medians", "2.000e-07"},
                                                     {"table:ratios", "0.5000"},
                                                     {"table:losses", "1.500"},
                                                     {"table:lifecycle", "57.5"},
                                                     {"table:ineligible", "JAX is not installed"},
                                                     {"scaling", "unknowns"},
                                                     {"rounds", "cuda-native · session"},
                                                     {"convergence", "residual norm"},
                                                     {"table:cases", "dense-64"},
                                                     {"table:environment", "Imaginary CPU"}};
    const std::string hash = readEvidence(evidence).hash.substr(0, 12);
    for (const auto& [view, figure] : figures) {
        SCOPED_TRACE(view);
        EXPECT_THAT(wordsInSvg(saved(view, "a.svg")), AllOf(HasSubstr(figure), HasSubstr(hash)));
        const QImage image(saved(view, "a.png").c_str());
        EXPECT_THAT(image.text("Description").toStdString(), HasSubstr(hash));
        EXPECT_GT(pixelsOf(image, lightTheme().text), 500);
        EXPECT_THAT(readText(saved(view, "a.PDF")),
                    AllOf(::testing::StartsWith("%PDF"), HasSubstr("/Count 1\n"),
                          HasSubstr("/FontDescriptor")));
    }
}

TEST_F(Export, NoPictureReplacesPartOfTheEvidence) {
    const std::string manifest = readText(evidence / "manifest.json");
    fs::create_symlink(evidence / "manifest.json", folder / "link.png");
    const QString link = (folder / "link.png").c_str();
    for (const QStringList& options :
         {QStringList{"--export", "scopes", "--output", link}, QStringList{"--screenshot", link}}) {
        const Exit exit = runGui(QStringList{evidence.c_str()} + options);
        EXPECT_EQ(exit.code, 2);
        EXPECT_THAT(exit.err, HasSubstr("belongs to the evidence"));
        EXPECT_EQ(readText(evidence / "manifest.json"), manifest);
    }
}

TEST_F(Export, AFileSizeLimitIsAnErrorThatKeepsTheEarlierPicture) {
    const QString file = folder.write("a.png", "earlier").c_str();
    for (const QStringList& options :
         {QStringList{"--export", "scopes", "--output", file}, QStringList{"--screenshot", file}}) {
        QProcess shell;
        shell.start("sh", QStringList{"-c", "ulimit -f 2; exec \"$@\"", "sh",
                                      programPath("solverscope-gui").c_str(), evidence.c_str()} +
                              options);
        ASSERT_TRUE(shell.waitForFinished(300'000));
        EXPECT_EQ(shell.exitCode(), 2);
        EXPECT_THAT(shell.readAllStandardError().toStdString(), HasSubstr("file-size limit"));
        EXPECT_EQ(readText(folder / "a.png"), "earlier");
    }
}

TEST_F(Export, ChartsCarryTheirCaveatsTheirMarkersAndNamesAsText) {
    for (const char* view : {"scopes", "ratios", "lifecycle"}) {
        SCOPED_TRACE(view);
        EXPECT_THAT(
            wordsInSvg(saved(view, "a.svg")),
            AllOf(HasSubstr(kInventedCaveat), HasSubstr("Imaginary CPU"), HasSubstr(kAwkwardName)));
        EXPECT_THAT(readText(folder / "a.svg"), HasSubstr(", sans-serif\""));
        const QColor colour = candidateStyle("cuda-native", lightTheme()).colour;
        EXPECT_GT(pixelsOf(QImage(saved(view, "a.png").c_str()), colour), 6 * 100);
    }
}

TEST_F(Export, TheCommandLineFiltersChoosesAndScales) {
    const QStringList choice{"--hide", "scope=api",  "--filter",  "-dense",
                             "--sort", "-median_ms", "--columns", "candidate,median_ms"};
    EXPECT_THAT(
        wordsInSvg(exported("table:medians", "a.svg", choice)),
        AllOf(HasSubstr("Filtered: 8 of 12 rows are hidden, with 2 losses."),
              HasSubstr("Candidate Median (ms) torch-cuda 2.000 torch-cuda 2.000 cuda-native")));
    const QImage small(exported("ratios", "a.png", {"--losses", "--scale", "1"}).c_str());
    EXPECT_THAT(small.text("Description").toStdString(),
                HasSubstr("4 of 6 rows are hidden, with 0"));
    EXPECT_EQ(QImage(exported("ratios", "a.png", {"--losses", "--scale", "4"}).c_str()).size(),
              4 * small.size());
    EXPECT_THAT(readText(exported("convergence", "a.pdf")), ::testing::StartsWith("%PDF"));
}

TEST_F(Export, AnAbHasAForestPlot) {
    evidence = saveEvidence(inventAb({.cases = {{.matrix = "dense-64"}}, .candidates = {"native"}}),
                            folder / "ab");
    EXPECT_THAT(wordsInSvg(exported("forest", "a.svg")),
                AllOf(HasSubstr("1.200 regression"), HasSubstr("bootstrap"), HasSubstr("SHA-256")));
    EXPECT_GT(pixelsOf(QImage(saved("forest", "a.png").c_str()), lightTheme().danger), 100);
    EXPECT_THAT(readText(saved("forest", "a.pdf")), HasSubstr("/FontDescriptor"));
}

TEST_F(Export, UnusableRequestsSayWhyAndWriteNothing) {
    const QString run = evidence.c_str();
    const QString bare =
        saveEvidence(inventEvidence({.cases = {{.matrix = "dense-64"}}, .candidates = {"native"}}),
                     folder / "bare")
            .c_str();
    const QString png = (folder / "a.png").c_str();
    const std::vector<std::pair<QStringList, std::string>> requests{
        {{run, "--export", "pie", "--output", png}, "table:medians"},
        {{run, run + "x", "--export", "scopes", "--output", png}, "runx: no such folder"},
        {{run, "--export", "scopes", "--output", png + ".gif"}, "use .png, .svg or .pdf"},
        {{run, "--export", "scopes", "--output", run + "/no/a.png"}, "/no/a.png"},
        {{run, "--export", "ratios", "--reference", "nobody", "--output", png}, "nobody"},
        {{bare, "--export", "lifecycle", "--output", png}, "No captures"},
        {{bare, "--export", "ratios", "--output", png}, "No ratios"},
        {{bare, "--export", "table:losses", "--output", png}, "No ratios"},
        {{run, "--export", "scopes", "--output", png, "--scale", "5"}, "1 to 4"},
        {{run, "--export", "scopes", "--output", png, "--hide", "scope=apl"}, "api, session"},
        {{run, "--export", "scopes", "--output", png, "--filter", "x y z"}, "12 of 12 rows"},
        {{run, "--export", "table:cases", "--output", png, "--sort", "size"}, "nnz"},
        {{run, "--export", "scopes"}, "requires --output"},
        {{"--quit-when-done"}, "requires --run"},
        {{"--show", "pie"}, "start,plan"},
        {{"--lesson", "latin", "--screenshot", png}, "choose from scopes"},
        {{"--step", "2"}, "requires --lesson"},
        {{run, "--find", "cuda", "--screenshot", png}, "need a trace"},
        {{"--frobnicate"}, "frobnicate"},
        {{run}, "there is no display"}};
    for (const auto& [arguments, message] : requests) {
        const Exit exit = runGui(arguments);
        EXPECT_EQ(exit.code, 2) << message;
        EXPECT_THAT(exit.err, HasSubstr(message));
    }
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}

TEST_F(Export, WithoutAFontIsRefusedAndNotSavedWithoutItsText) {
    qputenv("FONTCONFIG_FILE", folder.write("fonts.conf", "<fontconfig></fontconfig>").c_str());
    const Exit exit =
        runGui({evidence.c_str(), "--export", "ratios", "--output", (folder / "r.png").c_str()});
    qunsetenv("FONTCONFIG_FILE");
    EXPECT_EQ(exit.code, 2);
    EXPECT_THAT(exit.err, HasSubstr("no font"));
    EXPECT_FALSE(fs::exists(folder / "r.png"));
}

TEST_F(Export, HelpAndVersionNeedNoDisplay) {
    const Exit help = runGui({"--help"});
    EXPECT_EQ(help.code, 0);
    for (const std::string& view : viewNames()) {
        EXPECT_THAT(help.out, HasSubstr(view));
    }
    EXPECT_THAT(runGui({"--version"}).out,
                ::testing::MatchesRegex("solverscope-gui [0-9.]+ \\(.+\\)\n"));
}

TEST_F(Export, AnUnattendedRunEndsWithTheCampaignsCodeAndAScreenshot) {
    const fs::path picture = folder / "window.png";
    const Exit exit = runGui({"--run", "quick", "--output", evidence.c_str(), "--quit-when-done",
                              "--screenshot", picture.c_str()},
                             "offscreen");
    EXPECT_EQ(exit.code, 2);
    EXPECT_THAT(exit.err, HasSubstr("already exists"));
    EXPECT_EQ(QImage(picture.c_str()).size(), QSize(1280, 720));
    EXPECT_THAT(runGui({"--run", "slow"}, "offscreen").err, HasSubstr("cuda-scopes"));
}

} // namespace
} // namespace solverscope::test
