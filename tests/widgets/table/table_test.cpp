#include "tests/widgets/qt_fixture.hpp"
#include "widgets/table/table_view.hpp"

#include <QAbstractItemModelTester>
#include <QHeaderView>
#include <QTableView>
#include <QTest>

namespace solverscope::test {
namespace {

using namespace std::string_literals;
using Tables = QtFixture;

Table mixedTable() {
    return {.name = "medians",
            .title = "Medians",
            .columns = {metric::kCase, metric::kMode, metric::kMedian, metric::kGate},
            .rows = {{{"dense-1024"s, Cell(), 10.0, true}},
                     {{std::string(kAwkwardName), Cell(), Cell(), false}, RowMark::Failed},
                     {{"dense-64"s, Cell(), 9.0, true}},
                     {{"dense-256"s, Cell(), 0.5, false}, RowMark::Failed}}};
}

TEST_F(Tables, ModelsKeepQtsRulesThroughResetsAndSorts) {
    TableModel model;
    auto* sorter = new TableSorter(&model);
    const auto fatal = QAbstractItemModelTester::FailureReportingMode::Fatal;
    const QAbstractItemModelTester modelTester(&model, fatal);
    const QAbstractItemModelTester sorterTester(sorter, fatal);
    model.setTable(mixedTable());
    sorter->sort(2);
    EXPECT_EQ(sorter->rowCount(), 4);
    model.setTable({});
    EXPECT_EQ(sorter->rowCount(), 0);
}

TEST_F(Tables, CellsSayWhatIsMissingAndWhatFailed) {
    TableModel model;
    model.setTable(mixedTable());
    EXPECT_EQ(model.index(1, 2).data().toString(), "–");
    EXPECT_TRUE(model.index(3, 2).data(Qt::FontRole).value<QFont>().strikeOut());
    EXPECT_FALSE(model.index(2, 2).data(Qt::FontRole).isValid());
    EXPECT_EQ(model.headerData(3, Qt::Vertical, Qt::DisplayRole).toString(), "✕");
    EXPECT_EQ(shownText(model.index(1, 0).data(Qt::ToolTipRole).toString()), kAwkwardName);
    EXPECT_EQ(shownText(model.headerData(2, Qt::Horizontal, Qt::ToolTipRole).toString()),
              metric::kMedian.meaning);
}

TEST_F(Tables, AClickOnAHeadingSortsByValueAndOutlastsNewRows) {
    TableView view;
    view.setTable(mixedTable());
    view.show();
    QHeaderView* header = named<QTableView>(view, "Medians")->horizontalHeader();
    ASSERT_EQ(header->count(), 3) << "the column without values is hidden";
    const auto clickHeading = [&](int column) {
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                          {header->sectionViewportPosition(column) + 15, 8});
    };
    const auto cases = [&] {
        std::string order;
        for (const TableRow& row : view.sortedTable().rows) {
            order += std::get<std::string>(row.cells[0]) + " ";
        }
        return order;
    };
    const std::string awkward = kAwkwardName + " "s;
    clickHeading(0);
    EXPECT_EQ(cases(), awkward + "dense-64 dense-256 dense-1024 ");
    clickHeading(1);
    EXPECT_EQ(cases(), "dense-256 dense-64 dense-1024 " + awkward);
    clickHeading(1);
    view.setTable(mixedTable());
    EXPECT_EQ(cases(), "dense-1024 dense-64 dense-256 " + awkward);
}

} // namespace
} // namespace solverscope::test
