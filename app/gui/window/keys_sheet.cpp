#include "app/gui/window/keys_sheet.hpp"

#include "widgets/controls/controls.hpp"

#include <QAction>
#include <QDialog>
#include <QFormLayout>
#include <QShortcut>
#include <QTableView>

namespace solverscope {
namespace {

using KeyList = QList<std::pair<QString, QString>>;

KeyList keysOfActions(const QWidget& page) {
    KeyList list;
    for (const QAction* action : page.findChildren<QAction*>()) {
        const std::pair entry(QKeySequence::listToString(action->shortcuts()).replace("; ", ", "),
                              action->iconText());
        // Copying and sorting are the same on every page.
        const bool shared =
            qobject_cast<QTableView*>(action->parent()) != nullptr || entry.first == "Ctrl+Shift+C";
        if (!entry.first.isEmpty() && !shared && !list.contains(entry)) {
            list << entry;
        }
    }
    return list;
}

QWidget* keysCard(const QString& heading, const KeyList& list) {
    auto* form = new QFormLayout;
    form->setVerticalSpacing(3);
    form->setHorizontalSpacing(14);
    for (const auto& [keys, meaning] : list) {
        form->addRow(makeLabel(keys, "muted"), makeLabel(meaning));
    }
    return makeCard(heading, {{form, 1}});
}

} // namespace

void showKeysSheet(QWidget* window, const QWidget& traces) {
    const KeyList everywhere{{"Ctrl+1, 2, …", "The pages"},
                             {"Tab, Shift+Tab", "The next control"},
                             {"Ctrl+O", "Open"},
                             {"Ctrl+S", "Save the view"},
                             {"Ctrl+Shift+C", "Copy it as an image"},
                             {"S", "Sort a table by this column"},
                             {"Ctrl+R", "Run the plan"},
                             {"Ctrl+T", "Light or dark"},
                             {"Ctrl+B", "Bookmark the view"},
                             {"F5", "Present it as a slide"},
                             {"PgDown, PgUp", "A lesson's steps"},
                             {"?, F1", "This sheet"},
                             {"Ctrl+Q", "Quit"}};
    const KeyList results{{"Ctrl+PgUp, PgDown", "The views"},
                          {"Ctrl+F", "Filter"},
                          {"Ctrl+E, Enter", "Explain the selection"},
                          {"Arrows", "Move among the marks or cells"},
                          {"Space, Ctrl+click", "Select one more"},
                          {"Esc", "Select none, in a plot"},
                          {"+, −, Ctrl+wheel", "Zoom"},
                          {"Shift+arrows, drag", "Pan"},
                          {"0", "Reset the zoom"},
                          {"1 to 9", "Hide or show a candidate"}};
    auto* sheet = new QDialog(window);
    sheet->setAttribute(Qt::WA_DeleteOnClose);
    sheet->setWindowTitle("Keys");
    sheet->setAccessibleName("Keys");
    auto* grid = new QGridLayout(sheet);
    grid->addWidget(keysCard("Everywhere", everywhere), 0, 0);
    grid->addWidget(keysCard("Results", results), 1, 0);
    const KeyList ofTraces = keysOfActions(traces);
    const qsizetype half = (ofTraces.size() + 1) / 2;
    grid->addWidget(keysCard("Traces", ofTraces.mid(0, half)), 0, 1, 2, 1);
    grid->addWidget(keysCard("Traces, continued", ofTraces.mid(half)), 0, 2, 2, 1);
    new QShortcut(QKeySequence("?"), sheet, sheet, &QDialog::accept);
    sheet->open();
}

} // namespace solverscope
