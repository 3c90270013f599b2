#pragma once

#include <QColor>
#include <QIcon>
#include <QSettings>

namespace solverscope {

struct Theme {
    bool dark = false;
    QColor window;  ///< Behind the cards.
    QColor surface; ///< Behind plots, tables and fields.
    QColor stripe;  ///< Every other row.
    QColor grid;
    QColor border;
    QColor text;
    QColor muted;
    QColor accent;
    QColor selection;
    QColor danger;            ///< The text of a loss or a failure.
    QColor wash;              ///< What lies behind one.
    bool grey = false;        ///< For a figure that is to be printed without colour.
    bool plainPowers = false; ///< 1e-8, because a raised exponent is smaller than all other text.

    [[nodiscard]] QRgb shown(QRgb colour) const {
        const int level = qGray(colour);
        return grey ? qRgba(level, level, level, qAlpha(colour)) : colour;
    }
};

QColor withAlpha(QColor colour, int alpha);

const Theme& lightTheme();
const Theme& darkTheme();

/// The theme that goes with the application's palette.
const Theme& currentTheme();

/// Sets the style, palette and font size of the whole application.
void applyTheme(const Theme& theme);

/// What the window remembers from one start to the next.
QSettings windowSettings();

/// The theme that the user chose last, or else the desktop's.
const Theme& rememberedTheme();

/// Applies the other theme, and remembers it.
void toggleTheme();

QIcon applicationIcon();

} // namespace solverscope
