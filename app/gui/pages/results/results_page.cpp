#include "app/gui/pages/results/results_page.hpp"

#include "app/gui/pages/results/filter_bar.hpp"
#include "app/gui/pages/results/view_tabs.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/controls/empty_state.hpp"
#include "widgets/controls/task_bar.hpp"
#include "widgets/style/text.hpp"

#include <QComboBox>
#include <QScrollArea>
#include <QStackedWidget>

#include <algorithm>
#include <utility>

namespace solverscope {

ResultsPage::ResultsPage(QWidget* parent)
    : QWidget(parent), m_loadingBar(new TaskBar("Stop loading")),
      m_explainingBar(new TaskBar("Stop recording")), m_stack(new QStackedWidget),
      m_empty(new EmptyState), m_title(makeLabel({}, "title")),
      m_subtitle(makeParagraph({}, "muted")), m_reference(new QComboBox),
      m_resume(makeButton("Resume")), m_headlines(makeParagraph({})),
      m_headlineArea(new QScrollArea), m_views(new ViewTabs), m_explainer(this) {
    m_stack->addWidget(m_empty);
    m_stack->addWidget(makeContent());
    layOut(this, makeColumn({{m_stack, 1}, m_loadingBar, m_explainingBar}));
    m_empty->setMessage("Is this solver really faster, and why?",
                        "Run a campaign to find out, or drop an evidence folder here.");
    connect(m_empty->addButton("Plan a campaign"), &QPushButton::clicked, this,
            &ResultsPage::planWanted);
    connect(m_empty->addButton("Open evidence…"), &QPushButton::clicked, this,
            &ResultsPage::folderWanted);
    connect(m_views, &ViewTabs::failed, this, &ResultsPage::failed);
    connectJobs();
}

void ResultsPage::open(const QStringList& paths) {
    // Blocks can finish faster than they load; starting over for each would never show any.
    m_loadAgain = m_measuring && loading() && paths == m_requested;
    if (m_loadAgain) {
        return;
    }
    m_requested = paths;
    m_wanted.reset();
    const QString reference = m_reference->currentData().toString();
    m_loader.load(paths,
                  {reference.isEmpty() ? std::nullopt : std::optional(reference.toStdString())});
}

void ResultsPage::showScene(const Scene& scene) {
    m_reference->clear();
    m_reference->addItem(scene.reference, scene.reference);
    open(scene.folders);
    m_wanted = scene;
}

void ResultsPage::describe(Scene& scene) const {
    if (m_stack->currentWidget() == m_empty) {
        return;
    }
    scene.folders = paths();
    scene.reference = toQt(m_results->options.reference.value_or(""));
    scene.filter = m_views->filterBar().filter();
    if (isVisible()) {
        scene.show = m_views->viewName();
    }
}

QStringList ResultsPage::paths() const {
    return m_results ? m_results->paths : QStringList();
}

void ResultsPage::showNothing(const QString& title, const QString& explanation) {
    open({}); // Makes any earlier job stale.
    m_empty->setMessage(title, explanation);
    m_stack->setCurrentWidget(m_empty);
}

void ResultsPage::setMeasuring(bool measuring) {
    m_measuring = measuring;
    offerResume();
    if (measuring) {
        m_explainer.cancel();
    }
}

void ResultsPage::showOnlyView() {
    m_heading->hide();
    m_views->showOnlyView();
}

void ResultsPage::saveView() {
    m_views->save();
}

void ResultsPage::resizeEvent(QResizeEvent* event) {
    QWidget::resizeEvent(event);
    fitHeadlines();
}

QLayout* ResultsPage::makeHeader() {
    m_title->setMaximumWidth(420);
    m_subtitle->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_reference->setAccessibleName("Reference");
    m_reference->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_reference->setToolTip("The denominator of every ratio: in plots, tables and headlines");
    connect(m_reference, &QComboBox::activated, this, [this] { open(paths()); });
    QPushButton* overlay = makeButton("Overlay…");
    overlay->setToolTip("Add another evidence folder to these views");
    connect(overlay, &QPushButton::clicked, this, &ResultsPage::overlayWanted);
    m_resume->setToolTip("Measure the blocks that this campaign lacks");
    connect(m_resume, &QPushButton::clicked, this, [this] {
        emit resumeWanted(paths().front(), m_results->folders.front().campaign.ab.has_value());
    });
    return makeRow({m_title, m_resume, {m_subtitle, 1}, m_reference, overlay});
}

QWidget* ResultsPage::makeContent() {
    m_headlines->setObjectName("headlines");
    m_headlines->setAlignment(Qt::AlignTop);
    m_headlineArea->setAccessibleName("Headlines");
    m_headlineArea->setWidget(m_headlines);
    m_headlineArea->setWidgetResizable(true);
    m_headlines->setAutoFillBackground(false);
    QFrame* card = makeCard({}, {m_headlineArea});
    card->layout()->setContentsMargins(14, 8, 4, 8);

    auto* content = new QWidget;
    layOut(m_heading, makeColumn({makeHeader(), card}), {}, 8);
    layOut(content, makeColumn({m_heading, {m_views, 1}}), {}, 8);
    return content;
}

void ResultsPage::connectJobs() {
    connect(&m_loader, &ResultsLoader::loaded, this, &ResultsPage::present);
    connect(&m_loader, &ResultsLoader::stepStarted, this,
            [this](const QString& text, int done, int total) {
                if (!m_measuring) {
                    m_loadingBar->showProgress(text, done, total);
                }
            });
    connect(m_loadingBar, &TaskBar::cancelWanted, this, [this] {
        m_loader.cancel();
        present(std::make_shared<const Results>());
    });
    connect(m_views, &ViewTabs::explanationWanted, this,
            [this] { m_explainer.explain(*m_results, m_views->selection(), !m_measuring); });
    connect(&m_explainer, &Explainer::progressed, m_explainingBar, &TaskBar::showProgress);
    connect(m_explainingBar, &TaskBar::cancelWanted, &m_explainer, &Explainer::cancel);
    connect(&m_explainer, &Explainer::finished, this, [this](const Explanation& explanation) {
        m_explainingBar->finish();
        if (!explanation.captures.empty()) {
            emit explained(explanation.captures);
        }
        if (!explanation.problems.isEmpty()) {
            emit failed(explanation.problems.join('\n'));
        }
    });
}

void ResultsPage::present(const std::shared_ptr<const Results>& results) {
    m_loadingBar->finish();
    if (m_loadAgain) {
        open(m_requested);
    }
    if (!results->errors.isEmpty()) {
        emit failed(results->errors.join('\n'));
    }
    if (!results->views.empty()) {
        m_results = results;
        m_title->setText(m_title->fontMetrics().elidedText(results->title, Qt::ElideMiddle,
                                                           m_title->maximumWidth() - 4));
        m_title->setToolTip(plainTooltip(results->paths.join('\n')));
        m_subtitle->setText(results->subtitle);
        m_headlines->setText(results->headlines.isEmpty() ? "Nothing was measured."
                                                          : results->headlines.join('\n'));
        m_views->setResults(results);
        if (const std::optional<Scene> wanted = std::exchange(m_wanted, {})) {
            m_views->filterBar().setFilter(wanted->filter);
            m_views->showView(wanted->show);
        }
        m_stack->setCurrentIndex(1);
        fitHeadlines();
    }
    if (m_results && (!loading() || m_reference->count() == 0)) {
        showReferences();
    }
    offerResume();
    emit settled();
}

void ResultsPage::showReferences() {
    m_reference->clear();
    m_reference->addItem("Reference: every control", QString());
    for (const QString& name : m_results->references) {
        m_reference->addItem("Reference: " + name, name);
    }
    m_reference->setCurrentIndex(
        std::max(0, m_reference->findData(toQt(m_results->options.reference.value_or("")))));
}

void ResultsPage::offerResume() {
    m_resume->setVisible(!m_measuring && paths().size() == 1 &&
                         m_results->folders.front().state != CampaignState::Complete);
}

/// They take what they need, up to an eighth of the page, and scroll beyond that.
void ResultsPage::fitHeadlines() {
    const int line = m_headlines->fontMetrics().lineSpacing();
    const int needed = m_headlines->heightForWidth(width() - 32);
    m_headlineArea->setFixedHeight(std::max(line, std::min(needed, height() / 8 / line * line)));
}

} // namespace solverscope
