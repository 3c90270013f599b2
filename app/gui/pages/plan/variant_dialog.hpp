#pragma once

#include "profiler/model/candidate.hpp"

#include <QDialog>

#include <functional>

class QComboBox;
class QLabel;
class QLineEdit;
class QScrollArea;

namespace solverscope {

/// Makes a variant, through a form that is built from its candidate's settings.
class VariantDialog : public QDialog {
    Q_OBJECT

public:
    explicit VariantDialog(QWidget* parent = nullptr);

    void showOffer(const std::vector<Candidate>& candidates);
    /// Opens the dialog. For a new variant, pass one without a candidate.
    void edit(const Variant& variant, const QStringList& takenNames);

    /// Throws Error while the form holds a value or a name that cannot be used.
    [[nodiscard]] Variant variant() const;

private:
    void listCandidates();
    [[nodiscard]] std::vector<SettingSpec> specs() const;
    void buildForm();
    QWidget* makeField(const SettingSpec& spec, const QString& value);
    void check();

    std::vector<Candidate>
        m_offer; ///< Those that can run, and so have said what their settings are.
    Variant m_edited;
    QStringList m_takenNames;
    std::map<std::string, std::function<QString()>> m_values; ///< An empty value is the default.
    QComboBox* m_candidate;
    QLineEdit* m_name;
    QComboBox* m_role;
    QScrollArea* m_form;
    QLabel* m_outcome;
    QPushButton* m_keep;
};

} // namespace solverscope
