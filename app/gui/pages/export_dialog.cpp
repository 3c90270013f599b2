#include "app/gui/pages/export_dialog.hpp"

#include "profiler/evidence/output_guard.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/theme.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QMessageBox>

namespace solverscope {
namespace {

constexpr QSize kPreviewSize(760, 440);

/// The PNG scales in order, then the drawings.
QStringList figureFormats() {
    QStringList formats;
    for (int scale = 1; scale <= kLargestPngScale; ++scale) {
        formats << QString("PNG image at %1× (*.png)").arg(scale);
    }
    return formats << "SVG drawing (*.svg)" << "PDF document (*.pdf)";
}

QDoubleSpinBox* makeSizeField(const QString& name, const QString& unit, double least, double most) {
    auto* field = new QDoubleSpinBox;
    field->setAccessibleName(name);
    field->setToolTip(name);
    field->setSuffix(unit);
    field->setRange(least, most);
    field->setKeyboardTracking(false);
    return field;
}

/// The file dialog has asked only about the figure itself.
bool mayWriteCaption(QWidget* parent, const QString& figureFile) {
    const QFileInfo caption(captionFileOf(figureFile.toStdString()));
    QMessageBox question(QMessageBox::Question, "Replace the caption?",
                         caption.fileName() + " exists. Do you want to replace it?",
                         QMessageBox::Yes | QMessageBox::No, parent);
    question.setTextFormat(Qt::PlainText);
    return !caption.exists() || question.exec() == QMessageBox::Yes;
}

} // namespace

ExportDialog::ExportDialog(Figure figure, QString name, std::vector<std::string> inputs,
                           QWidget* parent)
    : QDialog(parent), m_figure(std::move(figure)), m_name(std::move(name)),
      m_inputs(std::move(inputs)), m_preset(new QComboBox),
      m_width(makeSizeField("Width", " in", kNarrowestInches, kWidestInches)),
      m_font(makeSizeField("Size of the smallest text", " pt", 4, 48)),
      m_bare(new QCheckBox("Caption in a text file")), m_grey(new QCheckBox("Grey")),
      m_picture(makeLabel({})), m_status(makeParagraph({}, "muted")) {
    setWindowTitle("Save this view");
    setAccessibleName(windowTitle());
    m_picture->setAccessibleName("Preview");
    m_picture->setAlignment(Qt::AlignCenter);
    m_picture->setMinimumSize(kPreviewSize);
    m_status->setObjectName("exportStatus");
    QPushButton* cancel = makeButton("Cancel");
    QPushButton* save = makeButton("Save as…", "primary");
    save->setDefault(true);
    layOut(this,
           makeColumn({makeControls(), {m_picture, 1}, makeRow({{m_status, 1}, cancel, save})}),
           {14, 12, 14, 12}, 8);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(save, &QPushButton::clicked, this, &ExportDialog::askAndSave);
    connect(&m_job, &LatestJob::failed, this, [this](const QString& reason) {
        m_picture->clear();
        setRole(m_status, "problem");
        m_status->setText(reason);
    });
    preview();
}

QLayout* ExportDialog::makeControls() {
    const QSettings settings = windowSettings();
    m_preset->setAccessibleName("Size");
    for (const auto& [title, inches] : {std::pair{"Its natural size", 0.0},
                                        {"One column of two", 3.3},
                                        {"A page of one column", 5.5},
                                        {"Both columns", 7.0}}) {
        m_preset->addItem(title, inches);
    }
    m_preset->setCurrentIndex(settings.value("figures/preset").toInt());
    m_width->setSingleStep(0.1);
    m_width->setValue(settings.value("figures/width", 3.3).toDouble());
    m_font->setDecimals(1);
    m_font->setValue(settings.value("figures/font", kDefaultFontPoints).toDouble());
    m_bare->setAccessibleName("Bare");
    m_bare->setToolTip("Leave out the title and the caption, and save them as NAME.caption.txt");
    m_bare->setChecked(settings.value("figures/bare").toBool());
    m_grey->setAccessibleName("Grey");
    m_grey->setToolTip("Tell candidates apart by shapes and dashes, for printing without colour");
    m_grey->setChecked(settings.value("figures/grey").toBool());
    connect(m_preset, &QComboBox::currentIndexChanged, this, [this] {
        m_width->setValue(m_preset->currentData().toDouble());
        preview();
    });
    for (const QDoubleSpinBox* field : {m_width, m_font}) {
        connect(field, &QDoubleSpinBox::valueChanged, this, &ExportDialog::preview);
    }
    for (const QCheckBox* box : {m_bare, m_grey}) {
        connect(box, &QCheckBox::toggled, this, &ExportDialog::preview);
    }
    return makeRow({m_preset, m_width, m_font, Gap{10}, m_bare, Gap{6}, m_grey, Stretch{1}});
}

FigureStyle ExportDialog::chosenStyle() const {
    FigureStyle chosen{.bare = m_bare->isChecked(), .grey = m_grey->isChecked()};
    if (m_preset->currentIndex() > 0) {
        chosen.widthInches = m_width->value();
        chosen.fontPoints = m_font->value();
    }
    return chosen;
}

void ExportDialog::preview() {
    m_width->setVisible(m_preset->currentIndex() > 0);
    m_font->setVisible(m_preset->currentIndex() > 0);
    m_job.start([this, figure = m_figure, chosen = chosenStyle(),
                 sharpness = devicePixelRatioF()](const auto&, const auto&) {
        const QImage image = figureImage(figure, chosen);
        const QSizeF inches = QSizeF(image.size()) / (0.0254 * image.dotsPerMeterX());
        QImage small =
            image.scaled(kPreviewSize * sharpness, Qt::KeepAspectRatio, Qt::SmoothTransformation);
        small.setDevicePixelRatio(sharpness);
        return [this, small, inches] {
            m_picture->setPixmap(QPixmap::fromImage(small));
            setRole(m_status, "muted");
            m_status->setText(QString("%1 by %2 inches")
                                  .arg(inches.width(), 0, 'f', 1)
                                  .arg(inches.height(), 0, 'f', 1));
        };
    });
}

void ExportDialog::askAndSave() {
    const QStringList formats = figureFormats();
    QSettings settings = windowSettings();
    QFileDialog dialog(this, windowTitle(), settings.value("figures/folder").toString());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(formats);
    const auto useFormat = [&](const QString& format) {
        dialog.selectNameFilter(format);
        dialog.setDefaultSuffix(format.left(3).toLower());
    };
    useFormat(settings.value("figures/format", formats[kDefaultPngScale - 1]).toString());
    dialog.selectFile(QString(m_name).replace(':', '-'));
    connect(&dialog, &QFileDialog::filterSelected, &dialog, useFormat);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const QString file = dialog.selectedFiles().value(0);
    FigureStyle chosen = chosenStyle();
    if (chosen.bare && !mayWriteCaption(this, file)) {
        return;
    }
    if (const auto scale = formats.indexOf(dialog.selectedNameFilter()) + 1;
        scale >= 1 && scale <= kLargestPngScale) {
        chosen.pngScale = static_cast<int>(scale);
    }
    for (const auto& [key, value] : std::initializer_list<std::pair<const char*, QVariant>>{
             {"folder", QFileInfo(file).absolutePath()},
             {"format", dialog.selectedNameFilter()},
             {"preset", m_preset->currentIndex()},
             {"width", m_width->value()},
             {"font", m_font->value()},
             {"bare", chosen.bare},
             {"grey", chosen.grey}}) {
        settings.setValue(QString("figures/") + key, value);
    }
    m_status->setText("Saving…");
    m_job.start([this, figure = m_figure, inputs = m_inputs, chosen,
                 file = file.toStdString()](const auto&, const auto&) {
        requireSafeOutput(file, inputs, "choose another name");
        saveFigure(figure, file, chosen);
        return [this] { accept(); };
    });
}

} // namespace solverscope
