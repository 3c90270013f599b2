#include "app/gui/pages/results/view_tabs.hpp"

#include "app/gui/pages/results/filter_bar.hpp"
#include "app/gui/pages/results/recipe_panel.hpp"
#include "widgets/chart/chart_view.hpp"
#include "widgets/controls/choice_button.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/controls/empty_state.hpp"
#include "widgets/style/text.hpp"
#include "widgets/table/table_view.hpp"

#include <QComboBox>
#include <QSettings>
#include <QShortcut>
#include <QStackedWidget>
#include <QTabBar>

#include <algorithm>

namespace solverscope {
namespace {

constexpr const char* kRankingView = "table:ranking";

QString titleOfView(const QString& name) {
    if (name.endsWith("break-even")) {
        return "Break-even";
    }
    return name == "forest" ? "Compare" : capitalised(name.section(':', -1).replace('-', ' '));
}

} // namespace

ViewTabs::ViewTabs(QWidget* parent)
    : QFrame(parent), m_tabs(new QTabBar), m_tableChoice(new QComboBox),
      m_columns(new ChoiceButton("Columns")),
      m_output(new OutputButtons([this] { return shownView(); })), m_filter(new FilterBar),
      m_resetZoom(makeButton("Reset zoom")), m_explain(makeButton("Explain")),
      m_stack(new QStackedWidget), m_chart(new ChartView), m_table(new TableView),
      m_empty(new EmptyState), m_recipe(new RecipePanel) {
    setRole(this, "card");
    m_stack->addWidget(m_empty);
    m_stack->addWidget(m_chart);
    m_stack->addWidget(m_table);
    layOut(m_controls, makeColumn({makeTabRow(), makeFilterRow()}), {}, 5);
    layOut(this, makeColumn({m_controls, {m_stack, 5}, {m_recipe, 2}}), {3, 5, 3, 3}, 5);
    // Before the first results, every button is there, and they would widen the window.
    m_controls->setMinimumWidth(900);
    m_resetZoom->hide();
    m_recipe->hide();
    connectViews();
}

void ViewTabs::setResults(std::shared_ptr<const Results> results) {
    const bool others = !m_results || m_results->paths != results->paths;
    m_results = std::move(results);
    m_filter->setValues(m_results->facetValues);
    if (others) {
        m_selection.clear();
        const auto* chart = std::get_if<Chart>(&m_results->views[currentIndex()]);
        if (m_results->folders.back().campaign.ab) {
            showView("forest");
        } else if (m_results->folders.back().campaign.tuning) {
            showView(kRankingView);
        } else if ((chart != nullptr && chart->groups.empty()) || viewName() == kRankingView) {
            m_tabs->setCurrentIndex(0);
        }
    }
    showCurrent();
}

void ViewTabs::showView(const QString& name) {
    const auto index = static_cast<int>(toQt(viewNames()).indexOf(name));
    const int tables = m_tabs->count() - 1;
    if (index >= tables) {
        m_tableChoice->setCurrentIndex(index - tables);
    }
    if (index >= 0) {
        m_tabs->setCurrentIndex(std::min(index, tables));
    }
}

QString ViewTabs::viewName() const {
    return toQt(viewNames()[currentIndex()]);
}

void ViewTabs::save() {
    m_output->save();
}

void ViewTabs::saveLayout(QSettings& settings) const {
    settings.setValue("results/view", viewName());
    settings.setValue("results/hidden_columns", m_hiddenColumns);
}

void ViewTabs::restoreLayout(const QSettings& settings) {
    m_hiddenColumns = settings.value("results/hidden_columns").toMap();
    showView(settings.value("results/view").toString());
}

QLayout* ViewTabs::makeTabRow() {
    for (const QString& name : toQt(viewNames())) {
        if (name.contains(':')) {
            m_tableChoice->addItem(titleOfView(name));
        } else {
            m_tabs->addTab(titleOfView(name));
        }
    }
    m_tabs->addTab("Tables");
    m_tabs->setAccessibleName("Views");
    m_tabs->setDrawBase(false);
    m_tabs->setUsesScrollButtons(false);
    m_tabs->setElideMode(Qt::ElideRight);
    m_tableChoice->setAccessibleName("Table");
    m_tableChoice->setMaxVisibleItems(m_tableChoice->count());
    for (const auto& [keys, step] : {std::pair{"Ctrl+PgDown", 1}, {"Ctrl+PgUp", -1}}) {
        new QShortcut(QKeySequence(keys), this, [this, by = step + m_tabs->count()] {
            m_tabs->setCurrentIndex((m_tabs->currentIndex() + by) % m_tabs->count());
        });
    }
    QLayout* row = makeRow({m_tabs, Stretch{}, m_output});
    row->setContentsMargins(4, 0, 8, 0);
    row->setSpacing(6);
    return row;
}

QLayout* ViewTabs::makeFilterRow() {
    m_explain->setToolTip("Open the captures of the selected rows side by side (Ctrl+E)");
    new QShortcut(QKeySequence("Ctrl+E"), this, m_explain, &QPushButton::click);
    QLayout* row = makeRow({m_tableChoice, m_columns, {m_filter, 1}, m_resetZoom, m_explain});
    row->setContentsMargins(10, 0, 8, 0);
    return row;
}

void ViewTabs::connectViews() {
    connect(m_tabs, &QTabBar::currentChanged, this, &ViewTabs::showCurrent);
    connect(m_tableChoice, &QComboBox::currentIndexChanged, this, &ViewTabs::showCurrent);
    connect(m_filter, &FilterBar::changed, this, &ViewTabs::showCurrent);
    connect(m_recipe, &RecipePanel::breakEvenWanted, this, [this] { showView("break-even"); });
    connect(m_output, &OutputButtons::failed, this, &ViewTabs::failed);
    connect(m_columns, &ChoiceButton::hiddenChanged, this, [this](const QStringList& keys) {
        m_hiddenColumns[viewName()] = keys;
        m_table->setHiddenColumns(keys);
    });
    connect(m_resetZoom, &QPushButton::clicked, m_chart, &ChartView::resetZoom);
    connect(m_chart, &ChartView::zoomChanged, this,
            [this] { m_resetZoom->setVisible(m_chart->zoomed()); });
    connect(m_chart, &ChartView::candidateToggled, this,
            [this](const QString& name) { m_filter->toggle(Facet::Candidate, name); });
    connect(m_chart, &ChartView::selectionWanted, this, &ViewTabs::select);
    connect(m_table, &TableView::selectionWanted, this, &ViewTabs::select);
    connect(m_chart, &ChartView::activated, m_explain, &QPushButton::click);
    connect(m_table, &TableView::activated, m_explain, &QPushButton::click);
    connect(m_explain, &QPushButton::clicked, this, &ViewTabs::explanationWanted);
}

void ViewTabs::showCurrent() {
    if (!m_results) {
        return;
    }
    const View view =
        chosenView(m_results->views[currentIndex()], {m_filter->filter()}, m_results->flagged);
    const auto* chart = std::get_if<Chart>(&view);
    const auto* table = std::get_if<Table>(&view);
    const bool empty = chart ? chart->groups.empty() : table->rows.empty();
    m_showsComparison = chart ? chart->budget.has_value()
                              : !empty && m_results->compared.namesComparison(rowNames(*table)[0]);
    m_resetZoom->hide();
    // A legend that has hidden every candidate stays, to bring them back.
    if (chart && (!empty || !chart->hiddenCandidates.isEmpty())) {
        m_chart->setChart(*chart);
        m_stack->setCurrentWidget(m_chart);
    } else if (empty) {
        m_empty->setMessage(chart ? chart->title : toQt(table->title),
                            chart ? chart->whenEmpty : toQt(table->whenEmpty));
        m_stack->setCurrentWidget(m_empty);
    } else {
        showTable(*table);
    }
    m_recipe->setRecipe(m_results->winner, m_results->recipe);
    m_recipe->setVisible(!m_results->winner.isEmpty() &&
                         (viewName() == kRankingView || viewName() == "table:recipe"));
    m_tableChoice->setVisible(table != nullptr);
    m_columns->setVisible(table != nullptr && !empty);
    m_output->offerText(table != nullptr);
    m_output->setEnabled(!empty);
    select(RowSet(m_selection));
}

void ViewTabs::showTable(const Table& table) {
    const QStringList hidden = m_hiddenColumns.value(viewName()).toStringList();
    m_table->setTable(table);
    m_table->setHiddenColumns(hidden);
    std::vector<Choice> choices;
    choices.reserve(m_table->table().columns.size());
    for (const Metric& column : m_table->table().columns) {
        choices.push_back({toQt(column.key), toQt(heading(column)),
                           isIndispensable(m_table->table(), choices.size())});
    }
    m_columns->setChoices(std::move(choices), hidden);
    m_stack->setCurrentWidget(m_table);
}

void ViewTabs::select(const RowSet& selection) {
    m_selection = m_results->compared.sidesOf(selection);
    const RowSet shown =
        m_showsComparison ? m_results->compared.comparisonsOf(m_selection) : m_selection;
    m_chart->setSelection(shown);
    m_table->setSelection(shown);
    m_explain->setEnabled(!m_selection.empty());
    m_explain->setText(m_selection.empty() ? "Explain"
                                           : QString("Explain %1").arg(m_selection.size()));
}

ShownView ViewTabs::shownView() const {
    const bool table = m_stack->currentWidget() == m_table;
    const QStringList options =
        evidenceArguments(toQt(m_results->options.reference.value_or("")), m_filter->filter()) +
        tableArguments(table ? m_table->choice() : TableChoice());
    Chart chart = m_chart->chart();
    if (m_chart->zoomed()) {
        chart.caption.prepend("Zoomed: some values may lie outside the axes. ");
    }
    return {viewName(), table ? View(m_table->sortedTable()) : View(std::move(chart)),
            exportCommand(m_results->paths, viewName(), options)};
}

int ViewTabs::currentIndex() const {
    const bool tables = m_tabs->currentIndex() == m_tabs->count() - 1;
    return m_tabs->currentIndex() + (tables ? m_tableChoice->currentIndex() : 0);
}

} // namespace solverscope
