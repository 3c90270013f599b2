#pragma once

#include "app/gui/window/main_window.hpp"
#include "tests/widgets/qt_fixture.hpp"
#include "widgets/chart/chart.hpp"

#include <functional>

namespace solverscope::test {

/// The real window, and a user's ways of working it.
class WindowFixture : public QtFixture {
protected:
    void SetUp() override;

    void click(const QString& buttonName);
    void clickItem(const QString& listName, const QString& name);
    void clickTab(const QString& title);
    /// Opens a button's menu, clicks an entry, and closes the menu if it is still open.
    void pick(const QString& buttonName, const QString& entry, Qt::KeyboardModifiers keys = {});
    /// The one whose details start with these words.
    void clickMark(const QString& words, Qt::KeyboardModifiers keys = {});
    void choose(const QString& comboName, const QString& text);
    void type(const QString& fieldName, const QString& text);

    /// Goes to the Plan page, and leaves two rounds of one candidate on one case.
    void planOnly(const QString& caseName, const QString& candidate);

    void dropFiles(const std::vector<std::filesystem::path>& files);

    /// The file dialog that opens next gets this path. A preview before it is accepted as it is.
    void answerDialogWith(const std::filesystem::path& path);

    /// Opens the folder, and waits until it has loaded.
    void open(const std::filesystem::path& path);
    void waitForResults();
    /// Until nothing is being loaded or counted.
    void settle();
    /// Waits until `outcome` is set.
    [[nodiscard]] bool campaignEnds() const;

    /// The row of a list that starts with these words.
    void clickRow(const QString& listName, const QString& words);

    [[nodiscard]] const Chart& chart() const;
    [[nodiscard]] static std::string clipboard();
    [[nodiscard]] std::string labelText(const QString& objectName) const;
    /// Empty if the banner is hidden.
    [[nodiscard]] std::string problem() const;

    std::optional<CampaignOutcome> outcome; ///< Set when a campaign has ended.
    std::string refusal;                    ///< Why a view was not saved.
    MainWindow window;
};

/// Processes events until the condition holds, for at most two minutes.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

std::vector<ChartMark> marksOf(const Chart& chart);

} // namespace solverscope::test
