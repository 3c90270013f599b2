#include "app/gui/jobs/matrix_survey.hpp"

#include "solverscope/files.hpp"
#include "solverscope/problems.hpp"

#include <algorithm>
#include <cmath>

namespace solverscope {
namespace {

constexpr int kMostPatternCells = 256;
constexpr double kDominanceRounding = 1e-12;

/// Returns the number of its entries.
Index surveyRow(MatrixSurvey& survey, const Matrix& a, std::int64_t row) {
    const bool csr = a.format == Format::Csr;
    const std::int64_t begin = csr ? a.rowStarts[row] : row * a.n;
    const std::int64_t end = csr ? a.rowStarts[row + 1] : begin + a.n;
    const std::int64_t side = survey.pattern.side;
    const std::int64_t firstCell = row * side / a.n * side;
    Index entries = 0;
    double diagonal = 0;
    double others = 0;
    for (std::int64_t k = begin; k < end; ++k) {
        if (a.values[k] == 0) {
            continue;
        }
        const std::int64_t column = csr ? a.columns[k] : k - begin;
        ++entries;
        ++survey.pattern.counts[firstCell + column * side / a.n];
        survey.bandwidth = std::max(survey.bandwidth, static_cast<Index>(std::abs(column - row)));
        if (column == row) {
            diagonal = a.values[k];
        } else {
            others += std::abs(a.values[k]);
        }
    }
    survey.lowestDiagonal = row == 0 ? diagonal : std::min(survey.lowestDiagonal, diagonal);
    survey.highestDiagonal = row == 0 ? diagonal : std::max(survey.highestDiagonal, diagonal);
    if (diagonal != 0 && std::abs(diagonal) >= others * (1 - kDominanceRounding)) {
        ++survey.dominantRows;
    }
    return entries;
}

double medianLength(std::vector<Index> lengths) {
    const auto upper = lengths.begin() + std::ssize(lengths) / 2;
    std::ranges::nth_element(lengths, upper);
    const double lower =
        lengths.size() % 2 == 1 ? *upper : *std::max_element(lengths.begin(), upper);
    return (lower + *upper) / 2;
}

} // namespace

MatrixSurvey surveyMatrix(const Matrix& a) {
    MatrixSurvey survey{.n = a.n};
    if (a.n == 0) {
        return survey;
    }
    const int side = std::min(a.n, kMostPatternCells);
    survey.pattern = {side, std::vector<std::int64_t>(static_cast<std::size_t>(side) * side)};
    std::vector<Index> lengths(a.n);
    for (Index row = 0; row < a.n; ++row) {
        lengths[row] = surveyRow(survey, a, row);
        survey.entries += lengths[row];
    }
    survey.shortestRow = std::ranges::min(lengths);
    survey.longestRow = std::ranges::max(lengths);
    survey.medianRow = medianLength(std::move(lengths));
    return survey;
}

MatrixSurvey surveyCase(const std::string& nameOrFile) {
    if (isBuiltInCase(nameOrFile)) {
        return surveyMatrix(builtInCase(nameOrFile).a);
    }
    MatrixSurvey survey = surveyMatrix(readMatrix(nameOrFile));
    survey.holdsRhs = holdsRightHandSide(nameOrFile);
    return survey;
}

bool isCostlyBuiltInCase(const std::string& name) {
    if (!isBuiltInCase(name)) {
        return false;
    }
    const double size = std::strtod(name.substr(name.find('-') + 1).c_str(), nullptr);
    return size > (name.starts_with("poisson3d") ? 100 : 1024);
}

} // namespace solverscope
