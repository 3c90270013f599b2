#include "widgets/figure_export.hpp"

#include "profiler/system/files.hpp"
#include "solverscope/error.hpp"
#include "widgets/chart/chart_legend.hpp"
#include "widgets/chart/chart_painting.hpp"
#include "widgets/table/table_painting.hpp"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <algorithm>
#include <memory>

namespace solverscope {
namespace {

constexpr int kPageMargin = 20;
constexpr int kTitleHeight = 28;
constexpr int kPixelsPerInch = 96;

QRect smallPrintBox(const Figure& figure) {
    return {0, figure.body.height() + 12, figure.body.width(),
            wrappedHeight(figure.smallPrint, TextStyle::Small, figure.body.width())};
}

QSize pageSize(const Figure& figure) {
    return {figure.body.width() + 2 * kPageMargin,
            kTitleHeight + smallPrintBox(figure).bottom() + 2 * kPageMargin};
}

void paintPage(QPaintDevice& device, const Figure& figure) {
    const Theme& theme = lightTheme();
    PlotPainter plots(device, theme);
    QPainter& painter = plots.painter();
    painter.fillRect(QRect({}, pageSize(figure)), theme.surface);
    painter.translate(kPageMargin, kPageMargin + kTitleHeight);
    drawLabel(painter, {0, -kTitleHeight, figure.body.width(), 20}, figure.title, TextStyle::Title,
              theme.text);
    drawWrapped(painter, smallPrintBox(figure), figure.smallPrint, TextStyle::Small, theme.muted);
    figure.paintBody(plots);
}

void writeSvg(QIODevice& output, const Figure& figure) {
    QBuffer drawing;
    QSvgGenerator svg;
    svg.setOutputDevice(&drawing);
    svg.setResolution(kPixelsPerInch);
    svg.setSize(pageSize(figure));
    svg.setViewBox(QRect({}, pageSize(figure)));
    svg.setTitle(figure.title);
    svg.setDescription("Made by SolverScope");
    paintPage(svg, figure);
    // Qt writes the family that was asked for, often "Sans Serif", which other programs do not
    // know.
    const QFont font = figureFont(TextStyle::Body);
    const QString attribute = "font-family=\"%1\"";
    output.write(drawing.buffer().replace(
        attribute.arg(font.family()).toUtf8(),
        attribute.arg(QFontInfo(font).family() + ", sans-serif").toUtf8()));
}

void writePdf(QIODevice& output, const Figure& figure) {
    QPdfWriter pdf(&output);
    pdf.setResolution(kPixelsPerInch);
    pdf.setPageSize(QPageSize(QSizeF(pageSize(figure)) / kPixelsPerInch, QPageSize::Inch, {},
                              QPageSize::ExactMatch));
    pdf.setPageMargins({});
    pdf.setTitle(figure.title);
    pdf.setCreator("SolverScope");
    paintPage(pdf, figure);
}

} // namespace

Figure figureOf(const Chart& chart) {
    if (chart.groups.empty()) {
        throw Error("nothing to export. " + chart.whenEmpty.toStdString());
    }
    const bool onePanel = chart.groups.size() == 1 && chart.groups.front().panels.size() == 1;
    const bool labelled = chart.vertical && chart.vertical->labelsCurves;
    const int width = !onePanel ? 1080 : labelled ? 860 : 680;
    const auto kept = std::make_shared<const Chart>(chart);
    const Legend legend = layOutLegend(chart, width);
    const ChartLayout layout = layOutChart(*kept, width,
                                           labelled         ? 440
                                           : chart.vertical ? 340
                                                            : 260);
    return {chart.title, smallPrint(chart.caption, chart.notes),
            layout.size + QSize(0, legend.height + 6), [kept, legend, layout](PlotPainter& plots) {
                paintLegend(plots.painter(), legend, plots.theme());
                plots.painter().translate(0, legend.height + 6);
                paintChart(plots, layout, {{}, layout.size});
            }};
}

Figure figureOf(const Table& table) {
    if (table.rows.empty()) {
        throw Error("nothing to export. " + table.whenEmpty);
    }
    const Table shown = withoutEmptyColumns(table);
    const TableLayout layout = layOutTable(shown);
    return {toQt(table.title), smallPrint(toQt(table.caption), toQt(table.notes)),
            layout.size.expandedTo({480, 0}), [shown, layout](PlotPainter& plots) {
                paintTable(plots.painter(), shown, layout, plots.theme());
            }};
}

QImage figureImage(const Figure& figure, std::optional<int> scale) {
    constexpr int kLongestSide = 32767; // Beyond this, QPainter draws nothing on an image.
    const QSize size = pageSize(figure);
    const int largest = kLongestSide / std::max(size.width(), size.height());
    const int factor = scale.value_or(std::clamp(largest, 1, kDefaultPngScale));
    QImage image(factor <= largest ? size * factor : QSize(), QImage::Format_RGB32);
    if (image.isNull()) {
        throw Error(
            QString("this view is too large for a PNG at %1×; filter it, or save it as SVG or PDF")
                .arg(factor)
                .toStdString());
    }
    image.setDevicePixelRatio(factor);
    paintPage(image, figure);
    image.setDotsPerMeterX(qRound(factor * kPixelsPerInch / 0.0254));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    image.setText("Title", figure.title);
    image.setText("Description", figure.smallPrint);
    return image;
}

void saveFigure(const Figure& figure, const std::filesystem::path& file,
                std::optional<int> pngScale) {
    const QString extension = toQt(file.extension().string()).toLower();
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (extension == ".png") {
        figureImage(figure, pngScale).save(&buffer, "PNG");
    } else if (extension == ".svg") {
        writeSvg(buffer, figure);
    } else if (extension == ".pdf") {
        writePdf(buffer, figure);
    } else {
        throw Error(file.string() + ": unknown extension; use .png, .svg or .pdf");
    }
    writeFileAtomically(file, buffer.data().toStdString());
}

} // namespace solverscope
