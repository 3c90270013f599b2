#include "app/gui/pages/output_buttons.hpp"

#include "profiler/evidence/output_guard.hpp"
#include "profiler/report/render/render.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"
#include "widgets/style/theme.hpp"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenu>

namespace solverscope {
namespace {

/// The PNG scales in order, then the drawings.
QStringList figureFormats() {
    QStringList formats;
    for (int scale = 1; scale <= kLargestPngScale; ++scale) {
        formats << QString("PNG image at %1× (*.png)").arg(scale);
    }
    return formats << "SVG drawing (*.svg)" << "PDF document (*.pdf)";
}

Figure shownFigure(const ShownView& shown) {
    return shown.figure ? *shown.figure : figureOf(shown.view);
}

void askAndSave(QWidget* parent, const ShownView& shown) {
    const QStringList formats = figureFormats();
    QSettings settings = windowSettings();
    QFileDialog dialog(parent, "Save this view", settings.value("figures/folder").toString());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(formats);
    const auto useFormat = [&](const QString& format) {
        dialog.selectNameFilter(format);
        dialog.setDefaultSuffix(format.left(3).toLower());
    };
    useFormat(settings.value("figures/format", formats[kDefaultPngScale - 1]).toString());
    dialog.selectFile(QString(shown.name).replace(':', '-'));
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, useFormat);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const QString file = dialog.selectedFiles().value(0);
    const auto scale = static_cast<int>(formats.indexOf(dialog.selectedNameFilter()) + 1);
    requireSafeOutput(file.toStdString(), shown.traceFiles, "choose another name");
    saveFigure(shownFigure(shown), file.toStdString(),
               scale >= 1 && scale <= kLargestPngScale ? std::optional(scale) : std::nullopt);
    settings.setValue("figures/folder", QFileInfo(file).absolutePath());
    settings.setValue("figures/format", dialog.selectedNameFilter());
}

void copyImage(const ShownView& shown) {
    QGuiApplication::clipboard()->setImage(figureImage(shownFigure(shown)));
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
    addAction(menu->addAction("&Image", QKeySequence("Ctrl+Shift+C"), this,
                              [this] { attempt(copyImage); }));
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
    layOut(this, makeRow({copy, saveButton}), {}, 6);
}

void OutputButtons::offerText(bool offered) {
    for (QAction* action : m_textActions) {
        action->setEnabled(offered);
    }
}

void OutputButtons::save() {
    if (isVisible() && isEnabled()) {
        attempt([this](const ShownView& shown) { askAndSave(this, shown); });
    }
}

void OutputButtons::attempt(const std::function<void(const ShownView&)>& output) {
    try {
        output(m_shown());
    } catch (const std::exception& error) {
        emit failed(error.what());
    }
}

} // namespace solverscope
