#pragma once

#include "profiler/report/table.hpp"
#include "widgets/chart/chart.hpp"

#include <QImage>

#include <filesystem>
#include <functional>

namespace solverscope {

class PlotPainter;

struct FigureBody {
    QSize size;
    std::function<void(PlotPainter&)> paint;
};

/// A body between a title and the small print, to be drawn on white. Any thread may draw it.
struct Figure {
    QString title;
    QString smallPrint;
    /// Takes just the width of `room`, and about its height. Without one, it takes what suits it.
    /// Throws Error if it cannot be that narrow.
    std::function<FigureBody(std::optional<QSize> room)> layOut;
};

inline constexpr int kDefaultPngScale = 2;
inline constexpr int kLargestPngScale = 4;
inline constexpr double kDefaultFontPoints = 8;
inline constexpr double kNarrowestInches = 1.5;
inline constexpr double kWidestInches = 50;

struct FigureStyle {
    std::optional<double> widthInches; ///< Of the whole page.
    std::optional<double> fontPoints;  ///< Of the smallest text.
    bool bare = false;                 ///< The title and the small print go into a text file.
    bool grey = false;
    std::optional<int> pngScale;

    bool operator==(const FigureStyle&) const = default;
};

/// The whole of a chart or a table, with its caption and notes. Throws Error if it is empty.
Figure figureOf(const Chart& chart);
Figure figureOf(const Table& table);

/// Without a scale, it has twice the screen's pixels if that is not too large. Throws Error if it
/// is too large for an image.
QImage figureImage(const Figure& figure, const FigureStyle& style = {});

/// The file's extension chooses PNG, SVG or PDF. Throws Error, and then leaves the file as it was.
void saveFigure(const Figure& figure, const std::filesystem::path& file,
                const FigureStyle& style = {});

/// Where a bare figure's title and small print go.
std::filesystem::path captionFileOf(std::filesystem::path figureFile);

} // namespace solverscope
