#include "widgets/style/theme.hpp"

#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QPalette>
#include <QSettings>
#include <QSvgRenderer>

namespace solverscope {
namespace {

QPalette paletteOf(const Theme& theme) {
    QPalette palette(theme.surface, theme.window);
    palette.setColor(QPalette::Base, theme.surface);
    palette.setColor(QPalette::AlternateBase, theme.stripe);
    palette.setColor(QPalette::Highlight, theme.selection);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    palette.setColor(QPalette::ToolTipBase, theme.surface);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                            QPalette::HighlightedText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.muted);
    }
    return palette;
}

QString styleSheetOf(const Theme& theme) {
    QFile file(":/style.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    for (const auto& [name, colour] : {std::pair{"@surface", theme.surface},
                                       {"@stripe", theme.stripe},
                                       {"@grid", theme.grid},
                                       {"@border", theme.border},
                                       {"@text", theme.text},
                                       {"@muted", theme.muted},
                                       {"@accent", theme.accent},
                                       {"@selection", theme.selection},
                                       {"@danger", theme.danger},
                                       {"@wash", theme.wash}}) {
        sheet.replace(name, colour.name());
    }
    return sheet;
}

} // namespace

QColor withAlpha(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

const Theme& lightTheme() {
    static const Theme theme{.dark = false,
                             .window = 0xf3f5f8,
                             .surface = 0xffffff,
                             .stripe = 0xf5f7fa,
                             .grid = 0xe4e8ed,
                             .border = 0xcfd6de,
                             .text = 0x1c2430,
                             .muted = 0x5b6675,
                             .accent = 0x1668b5,
                             .selection = 0xdcebfa,
                             .danger = 0xb3261e,
                             .wash = 0xfdefed};
    return theme;
}

const Theme& darkTheme() {
    static const Theme theme{.dark = true,
                             .window = 0x14181e,
                             .surface = 0x1d232b,
                             .stripe = 0x232a34,
                             .grid = 0x313a46,
                             .border = 0x414c5a,
                             .text = 0xe6eaf0,
                             .muted = 0x9ba7b6,
                             .accent = 0x2a76c4,
                             .selection = 0x274260,
                             .danger = 0xff9388,
                             .wash = 0x3a2629};
    return theme;
}

const Theme& currentTheme() {
    const bool dark = QApplication::palette().color(QPalette::Window).lightness() < 128;
    return dark ? darkTheme() : lightTheme();
}

void applyTheme(const Theme& theme) {
    QFont font = QApplication::font();
    font.setPixelSize(12);
    QApplication::setFont(font);
    qApp->setStyleSheet({});
    QApplication::setStyle("Fusion");
    QApplication::setPalette(paletteOf(theme));
    qApp->setStyleSheet(styleSheetOf(theme));
}

QSettings windowSettings() {
    return QSettings("solverscope", "window");
}

const Theme& rememberedTheme() {
    return windowSettings().value("dark", currentTheme().dark).toBool() ? darkTheme()
                                                                        : lightTheme();
}

void toggleTheme() {
    applyTheme(currentTheme().dark ? lightTheme() : darkTheme());
    windowSettings().setValue("dark", currentTheme().dark);
}

QIcon applicationIcon() {
    QSvgRenderer renderer(QString(":/icons/solverscope.svg"));
    QIcon icon;
    for (const int size : {16, 32, 64, 256}) {
        QPixmap pixmap(size, size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        renderer.render(&painter);
        painter.end();
        icon.addPixmap(pixmap);
    }
    return icon;
}

} // namespace solverscope
