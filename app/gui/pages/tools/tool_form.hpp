#pragma once

#include "app/gui/pages/tools/tools.hpp"

#include <QWidget>

#include <functional>

class QLineEdit;

namespace solverscope {

/// The fields of one tool, and a line for any other of its options.
class ToolForm : public QWidget {
    Q_OBJECT

public:
    explicit ToolForm(const Tool& tool, QWidget* parent = nullptr);

    [[nodiscard]] const Tool& tool() const { return m_tool; }
    /// Throws Error if a field is missing or has an open quote.
    [[nodiscard]] QStringList arguments() const;
    /// The value of --output.
    [[nodiscard]] QString output() const;

    /// Fills in the evidence field unless the user has.
    void suggestFolder(const QString& folder);

signals:
    void changed();
    void submitted();

private:
    QLayout* makeField(const ToolField& field);
    QLineEdit* makeLine(const QString& name, const QString& hint);

    const Tool& m_tool;
    std::vector<std::function<QString()>> m_values; ///< One for each field.
    QLineEdit* m_folder = nullptr;
    QLineEdit* m_more = nullptr;
};

} // namespace solverscope
