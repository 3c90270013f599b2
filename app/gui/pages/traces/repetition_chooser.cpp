#include "app/gui/pages/traces/repetition_chooser.hpp"

#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QAbstractItemView>
#include <QComboBox>
#include <QSpinBox>

#include <algorithm>

namespace solverscope {

RepetitionChooser::RepetitionChooser(QWidget* parent)
    : QWidget(parent), m_range(new QComboBox), m_number(new QSpinBox) {
    m_range->setAccessibleName("Repeated range");
    m_range->setToolTip("The NVTX range that is one repetition. Counts are per repetition.");
    m_range->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_range->setMinimumContentsLength(12);
    m_range->view()->setMinimumWidth(320);
    m_number->setAccessibleName("Repetition");
    m_number->setToolTip("The repetition at whose start the traces are aligned");
    m_number->setKeyboardTracking(false);
    layOut(this, makeRow({makeLabel("Align at", "muted"), m_range, m_number}));
    connect(m_range, &QComboBox::activated, this, [this] {
        limitNumber();
        emit chosen(current());
    });
    connect(m_number, &QSpinBox::valueChanged, this, [this] { emit chosen(current()); });
}

void RepetitionChooser::present(const TraceStack& stack) {
    const std::map<std::string, int> counts = repetitionCounts(stack);
    m_counts.assign(counts.begin(), counts.end());
    QStringList names{"the first event"};
    for (const auto& [name, count] : m_counts) {
        names << toQt(name).simplified();
    }
    m_range->clear();
    m_range->addItems(names);
    if (stack.repetition.range) {
        const auto found = counts.find(*stack.repetition.range);
        m_range->setCurrentIndex(1 + static_cast<int>(std::distance(counts.begin(), found)));
    }
    limitNumber();
    const QSignalBlocker quiet(m_number);
    m_number->setValue(stack.repetition.number);
}

Repetition RepetitionChooser::current() const {
    const int index = m_range->currentIndex() - 1;
    return index < 0 ? Repetition() : Repetition{m_counts[index].first, m_number->value()};
}

void RepetitionChooser::limitNumber() {
    const int index = m_range->currentIndex() - 1;
    const int count = index < 0 ? 1 : m_counts[index].second;
    const QSignalBlocker quiet(m_number);
    m_number->setRange(1, count);
    m_number->setSuffix(QString(" of %1").arg(count));
    m_number->setVisible(index >= 0);
}

} // namespace solverscope
