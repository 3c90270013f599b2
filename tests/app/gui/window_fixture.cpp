#include "tests/app/gui/window_fixture.hpp"

#include "app/gui/pages/results/results_page.hpp"
#include "widgets/chart/chart_view.hpp"
#include "widgets/controls/check_list.hpp"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QTabBar>
#include <QTest>

namespace solverscope::test {

void WindowFixture::SetUp() {
    QObject::connect(&window, &MainWindow::campaignDone,
                     [this](const CampaignOutcome& done) { outcome = done; });
    window.show();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&window));
}

void WindowFixture::click(const QString& buttonName) {
    auto* button = named<QAbstractButton>(window, buttonName);
    ASSERT_TRUE(button->isVisible()) << buttonName.toStdString();
    QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
}

void WindowFixture::clickItem(const QString& listName, const QString& name) {
    auto* list = named<CheckList>(window, listName);
    list->scrollToItem(list->entry(name));
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                      list->visualItemRect(list->entry(name)).center());
}

void WindowFixture::clickTab(const QString& title) {
    auto* tabs = named<QTabBar>(window, "Views");
    for (int index = 0; index < tabs->count(); ++index) {
        if (tabs->tabText(index) == title) {
            QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(index).center());
        }
    }
    ASSERT_EQ(tabs->tabText(tabs->currentIndex()), title);
}

void WindowFixture::pick(const QString& buttonName, const QString& entry,
                         Qt::KeyboardModifiers keys) {
    // Later versions of Qt ignore a click in a menu unless the pointer came from somewhere else.
    QTest::mouseMove(window.windowHandle(), {1, 1});
    bool found = false;
    QTimer::singleShot(0, &window, [&] {
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        ASSERT_NE(menu, nullptr);
        for (QAction* action : menu->actions()) {
            if (action->iconText() == entry && action->isEnabled()) {
                found = true;
                QTest::mouseClick(menu, Qt::LeftButton, keys,
                                  menu->actionGeometry(action).center());
                break; // The click may have rebuilt the menu.
            }
        }
        menu->close();
    });
    click(buttonName);
    QCoreApplication::processEvents();
    ASSERT_TRUE(found) << entry.toStdString();
}

void WindowFixture::clickMark(const QString& words, Qt::KeyboardModifiers keys) {
    auto* view = window.findChild<ResultsPage*>()->findChild<ChartView*>();
    for (const ChartGroup& group : view->chart().groups) {
        for (const ChartPanel& panel : group.panels) {
            for (const ChartMark& mark : panel.marks) {
                if (mark.details.startsWith(words)) {
                    QTest::mouseClick(view->viewport(), Qt::LeftButton, keys,
                                      view->laneOf(mark).center());
                    return;
                }
            }
        }
    }
    FAIL() << "no mark is " << words.toStdString();
}

void WindowFixture::choose(const QString& comboName, const QString& text) {
    auto* combo = named<QComboBox>(window, comboName);
    combo->setFocus();
    QTest::keyClick(combo, Qt::Key_Home);
    for (int step = 0; step < combo->count() && combo->currentText() != text; ++step) {
        QTest::keyClick(combo, Qt::Key_Down);
    }
    ASSERT_EQ(combo->currentText(), text);
}

void WindowFixture::type(const QString& fieldName, const QString& text) {
    auto* field = named<QWidget>(window, fieldName);
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
}

void WindowFixture::planOnly(const QString& caseName, const QString& candidate) {
    click("Plan");
    choose("Preset", "quick");
    for (const auto& [list, wanted] : {std::pair{"Cases", caseName}, {"Candidates", candidate}}) {
        for (const QString& name : named<CheckList>(window, list)->checked()) {
            clickItem(list, name);
        }
        clickItem(list, wanted);
    }
    type("Rounds", "2");
}

void WindowFixture::dropFiles(const std::vector<std::filesystem::path>& files) {
    QList<QUrl> urls;
    for (const std::filesystem::path& file : files) {
        urls << QUrl::fromLocalFile(file.c_str());
    }
    QMimeData data;
    data.setUrls(urls);
    QDragEnterEvent enter({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&window, &enter);
    QCoreApplication::sendEvent(&window, &release);
    settle();
}

void WindowFixture::answerDialogWith(const std::filesystem::path& path) {
    QTimer::singleShot(0, &window, [this, path] {
        QWidget* dialog = QApplication::activeModalWidget();
        ASSERT_NE(dialog, nullptr);
        if (dialog->accessibleName() == "Save this view") {
            answerDialogWith(path);
            named<QPushButton>(*dialog, "Save as")->click();
            // If saving fails, the dialog stays open with the reason.
            const auto* status = dialog->findChild<QLabel*>("exportStatus");
            ASSERT_TRUE(eventually(
                [&] { return !dialog->isVisible() || status->property("role") == "problem"; }));
            refusal = dialog->isVisible() ? status->text().toStdString() : "";
            dialog->close();
            return;
        }
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path.c_str());
        QMetaObject::invokeMethod(dialog, "accept");
    });
}

void WindowFixture::open(const std::filesystem::path& path) {
    window.openEvidence({path.c_str()});
    waitForResults();
}

void WindowFixture::waitForResults() {
    ASSERT_TRUE(eventually([&] { return !window.findChild<ResultsPage*>()->loading(); }));
}

void WindowFixture::settle() {
    ASSERT_TRUE(eventually([&] { return !window.busy(); }));
}

bool WindowFixture::campaignEnds() const {
    return eventually([this] { return outcome.has_value(); });
}

void WindowFixture::clickRow(const QString& listName, const QString& words) {
    auto* list = named<QListWidget>(window, listName);
    const QList<QListWidgetItem*> found = list->findItems(words, Qt::MatchStartsWith);
    ASSERT_FALSE(found.isEmpty()) << words.toStdString();
    list->scrollToItem(found[0]);
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                      list->visualItemRect(found[0]).center());
}

const Chart& WindowFixture::chart() const {
    return window.findChild<ResultsPage*>()->findChild<ChartView*>()->chart();
}

std::string WindowFixture::clipboard() {
    return QApplication::clipboard()->text().toStdString();
}

std::string WindowFixture::labelText(const QString& objectName) const {
    return window.findChild<QLabel*>(objectName)->text().toStdString();
}

std::string WindowFixture::problem() const {
    return window.problem().toStdString();
}

bool eventually(const std::function<bool()>& condition) {
    return QTest::qWaitFor(condition, 120'000);
}

std::vector<ChartMark> marksOf(const Chart& chart) {
    std::vector<ChartMark> marks;
    for (const ChartGroup& group : chart.groups) {
        for (const ChartPanel& panel : group.panels) {
            marks.insert(marks.end(), panel.marks.begin(), panel.marks.end());
        }
    }
    return marks;
}

} // namespace solverscope::test
