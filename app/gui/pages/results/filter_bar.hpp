#pragma once

#include "app/gui/views/view_choice.hpp"

#include <QWidget>

#include <map>

class QLineEdit;
class QPushButton;

namespace solverscope {

class ChoiceButton;

/// The one filter of all the views: words, a menu for each key column that varies, and losses.
class FilterBar : public QWidget {
    Q_OBJECT

public:
    explicit FilterBar(QWidget* parent = nullptr);

    /// Forgets hidden values that are no longer among these, without a signal.
    void setValues(FacetValues values);
    [[nodiscard]] const RowFilter& filter() const { return m_filter; }

    void toggle(Facet facet, const QString& value);
    void setFilter(RowFilter filter);
    void clear() { setFilter({}); }

signals:
    void changed();

private:
    void hideValues(Facet facet, const QStringList& values);
    void showFilter();

    RowFilter m_filter;
    FacetValues m_values;
    QLineEdit* m_words;
    std::map<Facet, ChoiceButton*> m_menus;
    QPushButton* m_losses;
    QPushButton* m_clear;
};

} // namespace solverscope
