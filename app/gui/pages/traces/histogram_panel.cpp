#include "app/gui/pages/traces/histogram_panel.hpp"

#include "app/gui/pages/traces/trace_tables.hpp"
#include "app/gui/pictures/picture_figures.hpp"
#include "app/gui/pictures/pictures.hpp"
#include "solverscope/error.hpp"
#include "widgets/boxes/box_view.hpp"
#include "widgets/controls/controls.hpp"

#include <QComboBox>

#include <ranges>

namespace solverscope {

HistogramPanel::HistogramPanel(Choose choose)
    : m_choose(std::move(choose)), m_kernels(makeTraceCombo("Kernel of the histogram")),
      m_view(new BoxView("Histogram")) {
    m_kernels->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QLayout* tools = makeRow({{m_kernels, 1}});
    tools->setContentsMargins(8, 0, 8, 0);
    layOut(this, makeColumn({tools, {m_view, 1}}), {}, 2);
    connect(m_kernels, &QComboBox::activated, this, [this] {
        m_wanted = toQt(kernel());
        showKernel();
    });
}

void HistogramPanel::present(const Counted& counted) {
    constexpr std::size_t kMostListedKernels = 2000;
    if (std::exchange(m_counted, counted) == counted) {
        return;
    }
    m_kernels->clear();
    const std::vector<std::string> names =
        counted ? timedKernels(*counted) : std::vector<std::string>();
    for (const std::string& name : names | std::views::take(kMostListedKernels)) {
        m_kernels->addItem(counted->shortName(name), toQt(name));
    }
    chooseKernel(m_wanted);
}

void HistogramPanel::chooseKernel(const QString& text) {
    m_wanted = text;
    try {
        m_kernels->setCurrentIndex(
            m_counted ? m_kernels->findData(toQt(kernelNamed(*m_counted, text))) : -1);
    } catch (const Error&) {
        m_kernels->setCurrentIndex(0);
    }
    showKernel();
}

std::string HistogramPanel::kernel() const {
    return m_kernels->currentData().toString().toStdString();
}

void HistogramPanel::showKernel() {
    m_kernels->setToolTip(plainTooltip(toQt(kernel())));
    m_view->setBoxes(m_counted ? histogramPicture(m_counted, kernel(), m_choose) : BoxLayout());
}

} // namespace solverscope
