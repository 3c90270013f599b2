#include "app/gui/pages/learn/slides.hpp"

#include "app/gui/scene/scene_figure.hpp"
#include "profiler/system/files.hpp"
#include "solverscope/error.hpp"
#include "widgets/chart/plot_painter.hpp"
#include "widgets/style/text.hpp"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QTextDocument>

namespace solverscope {
namespace {

constexpr QSize kSlideSize(960, 540);
constexpr int kSlideMargin = 28;
constexpr std::size_t kMostSlideRows = 12;

Figure figureOfStep(const Scene& scene) {
    const bool traces = scene.showsTraces();
    const FigureRequest request{!scene.show.isEmpty() ? scene.show
                                : traces              ? "timeline"
                                                      : "scopes",
                                {},
                                kMostSlideRows};
    return traces ? traceFigure(scene, request) : evidenceFigure(scene, request);
}

/// Returns the y below the words.
int paintSlideWords(QPainter& painter, const LessonStep& step, int width) {
    QFont font = figureFont(TextStyle::Title);
    font.setPixelSize(24);
    painter.setFont(font);
    painter.setPen(lightTheme().text);
    QRect title;
    painter.drawText(QRect(0, 0, width, 80), Qt::TextWordWrap, step.title, &title);
    QTextDocument document;
    font.setPixelSize(15);
    font.setBold(false);
    document.setDefaultFont(font);
    document.setDocumentMargin(0);
    setStepText(document, step);
    QTextCursor end(&document);
    end.movePosition(QTextCursor::End);
    for (const LessonChoice& choice : step.choices) {
        end.insertText("\n○  " + choice.text);
    }
    document.setTextWidth(width);
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, lightTheme().text);
    painter.save();
    painter.translate(0, title.bottom() + 6);
    document.documentLayout()->draw(&painter, context);
    painter.restore();
    return title.bottom() + 16 + qCeil(document.size().height());
}

/// A figure that is too tall is laid out wider, and then shrunk to the room.
void paintSlideFigure(PlotPainter& plots, const Figure& figure, QSize room) {
    const auto printHeight = [&](int width) {
        return wrappedHeight(figure.smallPrint, TextStyle::Small, width);
    };
    FigureBody body;
    double scale = 1;
    for (int width = room.width(); width <= 3 * room.width(); width += room.width() / 8) {
        scale = static_cast<double>(room.width()) / width;
        const int height = static_cast<int>(room.height() / scale) - printHeight(width) - 8;
        try {
            body = figure.layOut(QSize(width, std::max(height, 100)));
        } catch (const Error&) {
            continue;
        }
        if (body.size.height() <= height + height / 20) {
            break;
        }
    }
    if (!body.paint) {
        body = figure.layOut(std::nullopt);
    }
    const int width = body.size.width();
    scale = std::min(static_cast<double>(room.width()) / width,
                     static_cast<double>(room.height()) /
                         (body.size.height() + printHeight(width) + 8));
    plots.painter().scale(scale, scale);
    drawWrapped(plots.painter(), {0, body.size.height() + 8, width, 0}, figure.smallPrint,
                TextStyle::Small, plots.theme().muted);
    body.paint(plots);
}

} // namespace

void setStepText(QTextDocument& document, const LessonStep& step) {
    if (step.markdown) {
        document.setMarkdown(
            QString(step.text).replace("![", "!\u200b["),
            QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectCommonMark) |
                QTextDocument::MarkdownNoHTML);
    } else {
        document.setPlainText(step.text);
    }
}

void saveSlides(const QString& title, const std::vector<LessonStep>& steps, const QString& file) {
    if (!file.endsWith(".pdf", Qt::CaseInsensitive)) {
        throw Error(file.toStdString() + ": slides are saved as a .pdf");
    }
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    {
        QPdfWriter pdf(&buffer);
        pdf.setResolution(96);
        pdf.setPageSize(
            QPageSize(QSizeF(kSlideSize) / 96, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        pdf.setTitle(title);
        pdf.setCreator("SolverScope");
        PlotPainter plots(pdf, lightTheme());
        const int width = kSlideSize.width() - 2 * kSlideMargin;
        for (const LessonStep& step : steps) {
            if (&step != steps.data()) {
                pdf.newPage();
            }
            plots.painter().save();
            plots.painter().translate(kSlideMargin, kSlideMargin - 8);
            const int top = paintSlideWords(plots.painter(), step, width);
            plots.painter().translate(0, top);
            try {
                paintSlideFigure(
                    plots, figureOfStep(step.scene),
                    {width, std::max(kSlideSize.height() - top - kSlideMargin - 4, 80)});
            } catch (const Error& error) {
                throw Error("the step '" + step.title.toStdString() + "': " + error.what());
            }
            plots.painter().restore();
        }
    }
    writeFileAtomically(file.toStdString(), buffer.data().toStdString());
}

} // namespace solverscope
