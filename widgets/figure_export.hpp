#pragma once

#include "profiler/report/table.hpp"
#include "widgets/chart/chart.hpp"

#include <QImage>

#include <filesystem>
#include <functional>

namespace solverscope {

class PlotPainter;

/// A body between a title and the small print, to be drawn on white.
struct Figure {
    QString title;
    QString smallPrint;
    QSize body;
    std::function<void(PlotPainter&)> paintBody;
};

inline constexpr int kDefaultPngScale = 2;
inline constexpr int kLargestPngScale = 4;

/// The whole of a chart or a table, with its caption and notes. Throws Error if it is empty.
Figure figureOf(const Chart& chart);
Figure figureOf(const Table& table);

/// At `scale` times the screen's size; without one, at twice the size if that is not too large.
/// Throws Error if it is too large for an image.
QImage figureImage(const Figure& figure, std::optional<int> scale = {});

/// The file's extension chooses PNG, SVG or PDF. Throws Error, and then leaves the file as it was.
void saveFigure(const Figure& figure, const std::filesystem::path& file,
                std::optional<int> pngScale = {});

} // namespace solverscope
