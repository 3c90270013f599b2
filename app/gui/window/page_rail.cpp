#include "app/gui/window/page_rail.hpp"

#include "widgets/controls/controls.hpp"
#include "widgets/style/theme.hpp"

#include <QShortcut>
#include <QStackedWidget>

namespace solverscope {

PageRail::PageRail(QStackedWidget* pages, QWidget* parent)
    : QFrame(parent), m_pages(pages), m_layout(new QVBoxLayout(this)) {
    setProperty("role", "rail");
    auto* icon = new QLabel;
    icon->setPixmap(applicationIcon().pixmap(22));
    QLayout* brand = makeRow({icon, {makeLabel("SolverScope", "heading"), 1}});
    brand->setContentsMargins(2, 4, 2, 12);
    brand->setSpacing(6);
    m_layout->setContentsMargins(8, 8, 8, 8);
    m_layout->setSpacing(2);
    m_layout->addLayout(brand);
    m_layout->addStretch();
}

void PageRail::addPage(const QString& title, QWidget* page) {
    const int index = m_pages->addWidget(page);
    m_names << title.toLower();
    QPushButton* button = addCommand(title, QKeySequence(QString("Ctrl+%1").arg(index + 1)));
    m_layout->insertWidget(index + 1, button);
    button->setCheckable(true);
    button->setAutoExclusive(true);
    connect(button, &QPushButton::clicked, page,
            [this, index] { m_pages->setCurrentIndex(index); });
    const auto follow = [button, page, index](int current) {
        button->setChecked(current == index);
        // A stack is as large as its largest page, which would push a lesson off a small screen.
        const auto policy = current == index ? QSizePolicy::Preferred : QSizePolicy::Ignored;
        page->setSizePolicy(policy, policy);
    };
    follow(m_pages->currentIndex());
    connect(m_pages, &QStackedWidget::currentChanged, button, follow);
}

QPushButton* PageRail::addCommand(const QString& title, const QKeySequence& keys) {
    QPushButton* button = makeButton(title, "rail");
    button->setToolTip(keys.toString(QKeySequence::NativeText));
    // The keys belong to the pages, so that they also work while the rail is hidden.
    new QShortcut(keys, m_pages, button, &QPushButton::click);
    m_layout->addWidget(button);
    return button;
}

void PageRail::showPage(const QString& name) {
    if (m_names.contains(name)) {
        m_pages->setCurrentIndex(static_cast<int>(m_names.indexOf(name)));
    }
}

QString PageRail::pageName() const {
    return m_names[m_pages->currentIndex()];
}

} // namespace solverscope
