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
#include <QtMath>

#include <algorithm>
#include <memory>

namespace solverscope {
namespace {

constexpr int kPixelsPerInch = 96;
constexpr double kPointsPerInch = 72;
constexpr int kFewestUnits = 220;

/// A figure as it is laid out in a style. Its units are the pixels of the screen's fonts.
class FigurePage {
public:
    FigurePage(const Figure& figure, const FigureStyle& style)
        : m_figure(figure), m_bare(style.bare), m_grey(style.grey),
          m_fontChosen(style.fontPoints || style.widthInches),
          m_margin(style.bare || style.widthInches ? 2 : 20) {
        if (m_fontChosen) {
            m_unitsPerInch = figureFont(TextStyle::Small).pixelSize() * kPointsPerInch /
                             style.fontPoints.value_or(kDefaultFontPoints);
        }
        std::optional<QSize> room;
        if (style.widthInches) {
            const int units = qFloor(*style.widthInches * m_unitsPerInch);
            if (units < kFewestUnits) {
                throw Error("that font is too large for that width; choose a smaller one");
            }
            m_unitsPerInch = units / *style.widthInches;
            room = QSize(units - 2 * m_margin, std::clamp(units * 3 / 4, 200, 400));
        }
        m_body = figure.layOut(room);
        const int width = m_body.size.width();
        m_titleHeight = m_bare ? 0 : wrappedHeight(figure.title, TextStyle::Title, width) + 7;
        m_printHeight = m_bare ? 0 : wrappedHeight(figure.smallPrint, TextStyle::Small, width) + 12;
    }

    [[nodiscard]] QSize units() const {
        return m_body.size + QSize(2 * m_margin, m_titleHeight + m_printHeight + 2 * m_margin);
    }
    [[nodiscard]] QSizeF inches() const { return QSizeF(units()) / m_unitsPerInch; }

    /// One unit takes `scale` of the device's pixels.
    void paint(QPaintDevice& device, double scale) const {
        Theme theme = lightTheme();
        theme.grey = m_grey;
        theme.plainPowers = m_fontChosen;
        for (QColor* colour : {&theme.stripe, &theme.grid, &theme.border, &theme.text, &theme.muted,
                               &theme.accent, &theme.danger, &theme.wash}) {
            *colour = theme.shown(colour->rgb());
        }
        PlotPainter plots(device, theme);
        QPainter& painter = plots.painter();
        painter.scale(scale, scale);
        painter.fillRect(QRect({}, units()), theme.surface);
        painter.translate(m_margin, m_margin + m_titleHeight);
        if (const int width = m_body.size.width(); !m_bare) {
            drawWrapped(painter, {0, -m_titleHeight, width, 0}, m_figure.title, TextStyle::Title,
                        theme.text);
            drawWrapped(painter, {0, m_body.size.height() + 12, width, 0}, m_figure.smallPrint,
                        TextStyle::Small, theme.muted);
        }
        m_body.paint(plots);
    }

private:
    const Figure& m_figure;
    bool m_bare;
    bool m_grey;
    bool m_fontChosen;
    int m_margin;
    double m_unitsPerInch = kPixelsPerInch;
    FigureBody m_body;
    int m_titleHeight = 0;
    int m_printHeight = 0;
};

void writeSvg(QIODevice& output, const Figure& figure, const FigurePage& page) {
    QBuffer drawing;
    QSvgGenerator svg;
    svg.setOutputDevice(&drawing);
    svg.setResolution(kPixelsPerInch);
    svg.setSize((page.inches() * kPixelsPerInch).toSize());
    svg.setViewBox(QRect({}, page.units()));
    svg.setTitle(figure.title);
    svg.setDescription("Made by SolverScope");
    page.paint(svg, 1);
    // Qt writes the family that was asked for, often "Sans Serif", which other programs do not
    // know.
    const QFont font = figureFont(TextStyle::Body);
    const QString attribute = "font-family=\"%1\"";
    output.write(drawing.buffer().replace(
        attribute.arg(font.family()).toUtf8(),
        attribute.arg(QFontInfo(font).family() + ", sans-serif").toUtf8()));
}

void writePdf(QIODevice& output, const Figure& figure, const FigurePage& page) {
    QPdfWriter pdf(&output);
    pdf.setResolution(kPixelsPerInch);
    pdf.setPageSize(QPageSize(page.inches(), QPageSize::Inch, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    pdf.setTitle(figure.title);
    pdf.setCreator("SolverScope");
    // Qt rounds the page to whole points.
    page.paint(pdf, pdf.pageLayout().fullRectPoints().width() * kPixelsPerInch / kPointsPerInch /
                        page.units().width());
}

} // namespace

Figure figureOf(const Chart& chart) {
    if (chart.groups.empty()) {
        throw Error("nothing to export. " + chart.whenEmpty.toStdString());
    }
    const bool onePanel = chart.groups.size() == 1 && chart.groups.front().panels.size() == 1;
    const bool labelled = chart.vertical && chart.vertical->labelsCurves;
    const QSize usual(!onePanel  ? 1080
                      : labelled ? 860
                                 : 680,
                      labelled         ? 440
                      : chart.vertical ? 340
                                       : 260);
    return {chart.title, smallPrint(chart.caption, chart.notes),
            [kept = std::make_shared<const Chart>(chart), usual](std::optional<QSize> room) {
                const QSize size = room.value_or(usual);
                const Legend legend = layOutLegend(*kept, size.width());
                const ChartLayout layout =
                    layOutChart(*kept, size.width(), size.height() - (room ? legend.height : 0));
                return FigureBody{layout.size + QSize(0, legend.height + 6),
                                  [kept, legend, layout](PlotPainter& plots) {
                                      paintLegend(plots.painter(), legend, plots.theme());
                                      plots.painter().translate(0, legend.height + 6);
                                      paintChart(plots, layout, {{}, layout.size});
                                  }};
            }};
}

Figure figureOf(const Table& table) {
    if (table.rows.empty()) {
        throw Error("nothing to export. " + table.whenEmpty);
    }
    return {toQt(table.title), smallPrint(toQt(table.caption), toQt(table.notes)),
            [shown = withoutEmptyColumns(table)](std::optional<QSize> room) {
                const TableLayout layout =
                    room ? fitTable(shown, room->width()) : layOutTable(shown);
                return FigureBody{layout.size.expandedTo({room ? room->width() : 480, 0}),
                                  [shown, layout](PlotPainter& plots) {
                                      paintTable(plots.painter(), shown, layout, plots.theme());
                                  }};
            }};
}

QImage figureImage(const Figure& figure, const FigureStyle& style) {
    constexpr int kLongestSide = 32767; // Beyond this, QPainter draws nothing on an image.
    const FigurePage page(figure, style);
    const QSize size = page.units();
    const int largest = kLongestSide / std::max(size.width(), size.height());
    const int factor = style.pngScale.value_or(std::clamp(largest, 1, kDefaultPngScale));
    QImage image(factor <= largest ? size * factor : QSize(), QImage::Format_RGB32);
    if (image.isNull()) {
        throw Error(
            QString("this view is too large for a PNG at %1×; filter it, or save it as SVG or PDF")
                .arg(factor)
                .toStdString());
    }
    image.setDevicePixelRatio(factor);
    page.paint(image, 1);
    image.setDotsPerMeterX(qRound(image.width() / page.inches().width() / 0.0254));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    image.setText("Title", figure.title);
    image.setText("Description", figure.smallPrint);
    return image;
}

void saveFigure(const Figure& figure, const std::filesystem::path& file, const FigureStyle& style) {
    const QString extension = toQt(file.extension().string()).toLower();
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (extension == ".png") {
        figureImage(figure, style).save(&buffer, "PNG");
    } else if (extension == ".svg") {
        writeSvg(buffer, figure, {figure, style});
    } else if (extension == ".pdf") {
        writePdf(buffer, figure, {figure, style});
    } else {
        throw Error(file.string() + ": unknown extension; use .png, .svg or .pdf");
    }
    writeFileAtomically(file, buffer.data().toStdString());
    if (style.bare) {
        writeFileAtomically(captionFileOf(file),
                            (figure.title + '\n' + figure.smallPrint + '\n').toStdString());
    }
}

std::filesystem::path captionFileOf(std::filesystem::path figureFile) {
    return figureFile.replace_extension(".caption.txt");
}

} // namespace solverscope
