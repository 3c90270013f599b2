#include "app/gui/scene/matrix_path.hpp"
#include "profiler/system/shell_words.hpp"
#include "tests/app/gui/matrix_files.hpp"
#include "tests/app/gui/window_fixture.hpp"
#include "widgets/matrix/pattern_view.hpp"

#include <QMenu>
#include <QPushButton>

namespace solverscope::test {
namespace {

using ::testing::HasSubstr;
using Matrices = WindowFixture;

TEST_F(Matrices, ADroppedMatrixShowsItsPatternAndFacts) {
    const auto matrix = folder.write(kAwkwardName, chainMatrixText(10));
    dropFiles({matrix});
    EXPECT_EQ(labelText("matrixFacts"), "10\n28\n2 to 3, median 3\n1\n2\nin every row");
    EXPECT_EQ(labelText("rightHandSide"), "A·1, as the file has none");
    const auto* pattern = static_cast<PatternView*>(named<QWidget>(window, "Sparsity pattern"));
    EXPECT_TRUE(pattern->isVisible());
    EXPECT_EQ(pattern->pattern().side, 10);
    EXPECT_THAT(shownText(named<QPushButton>(window, "Tune")->toolTip()),
                HasSubstr(joinWords({"solverscope", "tune", matrix, "--output"})));
    EXPECT_EQ(window.size(), QSize(1280, 720));
}

TEST_F(Matrices, ABadFileShowsTheReadersMessageUntilItIsMended) {
    dropFiles({folder.write("bad.mtx", "no matrix\n")});
    EXPECT_THAT(labelText("matrixMessage"), HasSubstr("bad.mtx"));
    EXPECT_FALSE(named<QWidget>(window, "Sparsity pattern")->isVisible());
    dropFiles({folder.write("bad.mtx", chainMatrixText(3))});
    EXPECT_TRUE(named<QWidget>(window, "Sparsity pattern")->isVisible());
}

TEST_F(Matrices, EachCaseHasItsOwnRightHandSide) {
    const auto first = folder.write("first.mtx", chainMatrixText(2));
    const auto second = folder.write("second.mtx", chainMatrixText(2));
    const auto rhs = folder.write("second_b.mtx", "1\n2\n");
    dropFiles({first, rhs, second});
    click("Copy command");
    EXPECT_THAT(clipboard(), HasSubstr(joinWords({"--cases", first, "--cases", second, "--rhs",
                                                  "default", "--rhs", rhs})));
    EXPECT_EQ(labelText("rightHandSide"), "second_b.mtx");
    pick("Right-hand side", "The default");
    click("Copy command");
    EXPECT_THAT(clipboard(), ::testing::Not(HasSubstr("--rhs")));
}

TEST_F(Matrices, ARightHandSideIsChosenForTheCaseOnShow) {
    dropFiles({folder.write("a.mtx", chainMatrixText(2))});
    const auto rhs = folder.write("load, first.txt", "1\n2\n");
    answerDialogWith(rhs);
    named<QPushButton>(window, "Right-hand side")->menu()->actions().at(0)->trigger();
    EXPECT_THAT(shownText(named<QPushButton>(window, "Tune")->toolTip()),
                HasSubstr(joinWords({"--rhs", rhs})));
}

TEST_F(Matrices, TheyAreToldFromTraces) {
    for (const char* name : {"a.npz", "a.tar.gz", "a.MTX.gz", "a.dat"}) {
        EXPECT_TRUE(isMatrixPath(name)) << name;
    }
    EXPECT_TRUE(isMatrixPath(folder.write("petsc", std::string("\0\x12\x7b\x50", 4)).c_str()));
    EXPECT_FALSE(isMatrixPath(folder.write("trace.json.gz", "{}").c_str()));
}

} // namespace
} // namespace solverscope::test
