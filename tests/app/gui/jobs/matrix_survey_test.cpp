#include "app/gui/jobs/matrix_survey.hpp"

#include <gmock/gmock.h>

#include <numeric>

namespace solverscope::test {
namespace {

TEST(MatrixSurveys, AGridHasItsKnownFacts) {
    const MatrixSurvey survey = surveyCase("poisson-32");
    EXPECT_EQ(survey.n, 1024);
    EXPECT_EQ(survey.entries, 5 * 1024 - 4 * 32);
    EXPECT_EQ(survey.shortestRow, 3);
    EXPECT_EQ(survey.medianRow, 5);
    EXPECT_EQ(survey.longestRow, 5);
    EXPECT_EQ(survey.bandwidth, 32);
    EXPECT_EQ(survey.dominantRows, 1024);
    EXPECT_EQ(survey.pattern.side, 256);
    EXPECT_EQ(std::reduce(survey.pattern.counts.begin(), survey.pattern.counts.end()),
              survey.entries);
}

TEST(MatrixSurveys, ZerosOfADenseMatrixAreNoEntries) {
    const MatrixSurvey survey =
        surveyMatrix({Format::Dense, 4, {1, -2, 0, 0, -2, 9, 0, 1, 0, 0, 0, 0, 0, 1, 0, -3}});
    EXPECT_EQ(survey.entries, 7);
    EXPECT_EQ(survey.shortestRow, 0);
    EXPECT_EQ(survey.medianRow, 2);
    EXPECT_EQ(survey.bandwidth, 2);
    EXPECT_EQ(survey.lowestDiagonal, -3);
    EXPECT_EQ(survey.highestDiagonal, 9);
    EXPECT_EQ(survey.dominantRows, 2);
    EXPECT_THAT(survey.pattern.counts,
                ::testing::ElementsAre(1, 1, 0, 0, 1, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 1));
}

TEST(MatrixSurveys, OnlyLargeBuiltInCasesAreTooCostly) {
    EXPECT_TRUE(isCostlyBuiltInCase("poisson3d-160"));
    EXPECT_FALSE(isCostlyBuiltInCase("poisson-160"));
    EXPECT_FALSE(isCostlyBuiltInCase("mine-99999.mtx"));
}

} // namespace
} // namespace solverscope::test
