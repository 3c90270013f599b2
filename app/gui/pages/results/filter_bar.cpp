#include "app/gui/pages/results/filter_bar.hpp"

#include "widgets/controls/choice_button.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QLineEdit>
#include <QShortcut>

#include <algorithm>

namespace solverscope {

FilterBar::FilterBar(QWidget* parent)
    : QWidget(parent), m_words(new QLineEdit), m_losses(makeButton("Losses", "toggle")),
      m_clear(makeButton("Clear")) {
    m_words->setAccessibleName("Filter");
    m_words->setPlaceholderText("Filter: dense jacobi -api");
    m_words->setToolTip("Rows whose name has each word, and none written -word (Ctrl+F)");
    m_words->setMinimumWidth(70);
    m_words->setMaximumWidth(200);
    m_losses->setCheckable(true);
    m_losses->setToolTip("Losses and failures alone, with the references that they lost to");

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(6);
    layout->addWidget(m_words, 100);
    for (const Facet facet : allValues<Facet>()) {
        auto* menu = m_menus[facet] = new ChoiceButton(toQt(columnOf(facet).title));
        layout->addWidget(menu);
        connect(menu, &ChoiceButton::hiddenChanged, this,
                [this, facet](const QStringList& values) { hideValues(facet, values); });
    }
    layout->addWidget(m_losses);
    layout->addWidget(m_clear);
    layout->addStretch(1);

    connect(m_words, &QLineEdit::textEdited, this, [this](const QString& text) {
        m_filter.words = text.toStdString();
        emit changed();
    });
    connect(m_losses, &QPushButton::clicked, this, [this](bool checked) {
        m_filter.flaggedOnly = checked;
        emit changed();
    });
    connect(m_clear, &QPushButton::clicked, this, &FilterBar::clear);
    connect(this, &FilterBar::changed, this, &FilterBar::showFilter);
    new QShortcut(QKeySequence::Find, this, [this] {
        m_words->setFocus();
        m_words->selectAll();
    });
}

void FilterBar::setValues(FacetValues values) {
    m_values = std::move(values);
    std::erase_if(m_filter.hidden, [this](const auto& entry) {
        return std::ranges::count(m_values[entry.first], entry.second) == 0;
    });
    showFilter();
}

void FilterBar::toggle(Facet facet, const QString& value) {
    if (const auto [entry, isNew] = m_filter.hidden.emplace(facet, value.toStdString()); !isNew) {
        m_filter.hidden.erase(entry);
    }
    emit changed();
}

void FilterBar::setFilter(RowFilter filter) {
    m_filter = std::move(filter);
    m_words->setText(toQt(m_filter.words));
    emit changed();
}

void FilterBar::hideValues(Facet facet, const QStringList& values) {
    std::erase_if(m_filter.hidden, [facet](const auto& entry) { return entry.first == facet; });
    for (const QString& value : values) {
        m_filter.hidden.emplace(facet, value.toStdString());
    }
    emit changed();
}

void FilterBar::showFilter() {
    for (const auto& [facet, menu] : m_menus) {
        std::vector<Choice> choices;
        QStringList hidden;
        for (const std::string& value : m_values[facet]) {
            choices.push_back({toQt(value), toQt(value)});
            if (m_filter.hidden.contains({facet, value})) {
                hidden << toQt(value);
            }
        }
        menu->setVisible(choices.size() > 1 || !hidden.isEmpty());
        menu->setChoices(std::move(choices), hidden);
    }
    m_losses->setChecked(m_filter.flaggedOnly);
    m_clear->setVisible(m_filter != RowFilter());
}

} // namespace solverscope
