#include "app/gui/pages/output_buttons.hpp"

#include "app/gui/pages/export_dialog.hpp"
#include "profiler/report/render/render.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace solverscope {
namespace {

Figure shownFigure(const ShownView& shown) {
    return shown.figure ? *shown.figure : figureOf(shown.view);
}

void copyCommand(const ShownView& shown) {
    QGuiApplication::clipboard()->setText(shown.command);
}

} // namespace

OutputButtons::OutputButtons(std::function<ShownView()> shown, QWidget* parent)
    : QWidget(parent), m_shown(std::move(shown)) {
    QPushButton* copy = makeButton("Copy", "menu");
    auto* menu = new QMenu(copy);
    copy->setMenu(menu);
    addAction(
        menu->addAction("&Image", QKeySequence("Ctrl+Shift+C"), this, &OutputButtons::copyImage));
    for (const auto& [title, format] : {std::pair{"&Markdown", OutputFormat::Markdown},
                                        {"&CSV", OutputFormat::Csv},
                                        {"&LaTeX", OutputFormat::Latex}}) {
        m_textActions << menu->addAction(title, this, [this, as = format] {
            attempt([as](const ShownView& table) {
                QGuiApplication::clipboard()->setText(
                    toQt(solverscope::render(std::get<Table>(table.view), as)));
            });
        });
    }
    menu->addSeparator();
    menu->addAction("The command that &exports it", this, [this] { attempt(copyCommand); });

    QPushButton* saveButton = makeButton("Save…");
    saveButton->setToolTip("As PNG, SVG or PDF, with its caption (Ctrl+S)");
    connect(saveButton, &QPushButton::clicked, this, &OutputButtons::save);
    connect(&m_drawing, &LatestJob::failed, this, &OutputButtons::failed);
    layOut(this, makeRow({copy, saveButton}), {}, 6);
}

void OutputButtons::offerText(bool offered) {
    for (QAction* action : m_textActions) {
        action->setEnabled(offered);
    }
}

void OutputButtons::save() {
    if (isVisible() && isEnabled()) {
        attempt([this](const ShownView& shown) {
            ExportDialog(shownFigure(shown), shown.name, shown.traceFiles, this).exec();
        });
    }
}

void OutputButtons::copyImage() {
    attempt([this](const ShownView& shown) {
        m_drawing.start([figure = shownFigure(shown)](const auto&, const auto&) {
            return [image = figureImage(figure)] { QGuiApplication::clipboard()->setImage(image); };
        });
    });
}

void OutputButtons::attempt(const std::function<void(const ShownView&)>& output) {
    try {
        output(m_shown());
    } catch (const std::exception& error) {
        emit failed(error.what());
    }
}

} // namespace solverscope
