#include "app/gui/pages/traces/traces_toolbar.hpp"

#include "app/gui/pages/traces/trace_tables.hpp"
#include "app/gui/traces/trace_views.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QComboBox>
#include <QMenu>

namespace solverscope {

TracesToolbar::TracesToolbar(QWidget* alignment, QWidget* search)
    : m_arrange(makeButton("Arrange", "menu")),
      m_colours(makeTraceCombo("Colours of the kernels", {"Colour by class", "Colour by name"})),
      m_health(makeButton("Health")) {
    connect(m_colours, &QComboBox::activated, this,
            [this](int entry) { emit coloursChosen(entry == 1); });
    QPushButton* add = makeButton("Add traces…");
    m_arrange->setMenu(new QMenu(m_arrange));
    m_health->setAccessibleName("Trace health");
    connect(add, &QPushButton::clicked, this, &TracesToolbar::filesWanted);
    connect(m_health, &QPushButton::clicked, this, &TracesToolbar::healthWanted);
    layOut(this,
           makeRow({add, m_arrange, Gap{4}, alignment, Gap{4}, m_colours, {search, 1}, m_health}),
           {}, 6);
}

void TracesToolbar::present(const TraceStack& stack, bool colourByName) {
    m_colours->setCurrentIndex(colourByName ? 1 : 0);
    fillMenu(stack);
    showHealth(stack);
}

void TracesToolbar::fillMenu(const TraceStack& stack) {
    QMenu* menu = m_arrange->menu();
    menu->clear();
    const auto name = [&](std::ptrdiff_t i) {
        return traceLetter(i) + ": " +
               stack.traces[i].loaded->source.label.left(60).replace('&', "&&");
    };
    for (std::ptrdiff_t i = 1; i < std::ssize(stack.traces); ++i) {
        menu->addAction("Compare with " + name(i), this, [this, i] { emit firstWanted(i); });
    }
    menu->addSeparator();
    for (std::ptrdiff_t i = 0; i < std::ssize(stack.traces); ++i) {
        menu->addAction("Close " + name(i), this, [this, i] { emit closeWanted(i); });
    }
    menu->addAction("Close all", this, &TracesToolbar::closeAllWanted);
}

/// The timeline's headers also show the health, but they can scroll out of sight.
void TracesToolbar::showHealth(const TraceStack& stack) {
    QStringList unhealthy;
    QStringList warned;
    for (std::size_t i = 0; i < stack.traces.size(); ++i) {
        const LoadedTrace& loaded = *stack.traces[i].loaded;
        unhealthy << (loaded.linked.health().healthy() ? QString() : traceLetter(i));
        warned << (loaded.source.warning.isEmpty() ? QString() : traceLetter(i));
    }
    const auto listed = [](QStringList& letters) {
        letters.removeAll("");
        return letters.size() > 3 ? QString("%1 traces").arg(letters.size()) : letters.join(", ");
    };
    const QString unhealthyText = listed(unhealthy);
    const QString warnedText = listed(warned);
    m_health->setText((unhealthyText.isEmpty() ? "✓ Healthy" : "✕ Unhealthy: " + unhealthyText) +
                      (warnedText.isEmpty() ? QString() : "  ▲ Warning: " + warnedText));
    m_health->setAccessibleDescription(m_health->text());
    m_health->setToolTip(plainTooltip(traceProvenance(stack).join('\n')));
    setRole(m_health, unhealthyText.isEmpty() && warnedText.isEmpty() ? "" : "problem");
}

} // namespace solverscope
