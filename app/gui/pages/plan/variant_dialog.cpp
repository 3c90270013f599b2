#include "app/gui/pages/plan/variant_dialog.hpp"

#include "solverscope/error.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QScrollArea>

#include <algorithm>

namespace solverscope {

VariantDialog::VariantDialog(QWidget* parent)
    : QDialog(parent), m_candidate(new QComboBox), m_name(new QLineEdit), m_role(new QComboBox),
      m_form(new QScrollArea), m_outcome(makeParagraph({})),
      m_keep(makeButton("Keep variant", "primary")) {
    setWindowTitle("Variant");
    m_candidate->setAccessibleName("Candidate of the variant");
    m_name->setAccessibleName("Name of the variant");
    m_role->setAccessibleName("Role of the variant");
    m_role->setToolTip("A native solver is under study, and is compared with each control");
    m_role->addItem("As its candidate");
    for (const Role role : allValues<Role>()) {
        m_role->addItem(nameOf(role));
    }
    m_form->setWidgetResizable(true);
    m_outcome->setObjectName("variantOutcome");
    QPushButton* cancel = makeButton("Cancel");
    cancel->setAccessibleName("Discard variant");
    m_keep->setDefault(true);

    auto* head = new QFormLayout;
    head->setHorizontalSpacing(14);
    head->addRow(makeLabel("Candidate", "muted"), m_candidate);
    head->addRow(makeLabel("Name", "muted"),
                 makeRow({{m_name, 1}, Gap{14}, makeLabel("Role", "muted"), Gap{8}, m_role}));
    layOut(
        this,
        makeColumn(
            {head, {makeCard("Settings", {m_form}), 1}, makeRow({{m_outcome, 1}, cancel, m_keep})}),
        {16, 14, 16, 14}, 10);
    resize(680, 530);

    connect(m_candidate, &QComboBox::currentIndexChanged, this, &VariantDialog::buildForm);
    connect(m_name, &QLineEdit::textChanged, this, &VariantDialog::check);
    connect(m_role, &QComboBox::currentIndexChanged, this, &VariantDialog::check);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_keep, &QPushButton::clicked, this, &QDialog::accept);
}

void VariantDialog::showOffer(const std::vector<Candidate>& candidates) {
    const bool waited = m_offer.empty();
    m_offer = candidates;
    std::erase_if(m_offer,
                  [](const Candidate& candidate) { return candidate.unavailable.has_value(); });
    if (waited && isVisible()) {
        listCandidates();
    }
}

void VariantDialog::edit(const Variant& variant, const QStringList& takenNames) {
    m_edited = variant;
    m_takenNames = takenNames;
    listCandidates();
    // A name that came from the settings goes on following them.
    const bool ownName = variant.name != defaultVariantName(variant.candidate, variant.settings);
    m_name->setText(ownName ? toQt(variant.name) : QString());
    m_role->setCurrentIndex(variant.role ? m_role->findText(nameOf(*variant.role)) : 0);
    open();
}

Variant VariantDialog::variant() const {
    if (m_candidate->count() == 0) {
        throw Error("it is not yet known which candidates can run");
    }
    Variant made{m_name->text().trimmed().toStdString(), m_candidate->currentText().toStdString()};
    for (const auto& [name, value] : m_values) {
        if (const QString text = value(); !text.isEmpty()) {
            made.settings[name] = text.toStdString();
        }
    }
    made.settings = checkedSettings(made.candidate, specs(), made.settings);
    if (m_role->currentIndex() > 0) {
        made.role = parseName<Role>(m_role->currentText().toStdString());
    }
    if (made.name.empty()) {
        made.name = defaultVariantName(made.candidate, made.settings);
    }
    if (made.name == made.candidate) {
        throw Error("choose a setting, or give the variant a name");
    }
    if (m_takenNames.contains(toQt(made.name)) || m_candidate->findText(toQt(made.name)) >= 0) {
        throw Error("the name " + made.name + " is taken");
    }
    if (made.name.find_first_of(",=") != std::string::npos ||
        parseVariant(variantText(made)) != made) {
        throw Error("a name cannot hold a comma or an equals sign, and a value cannot hold ,WORD=");
    }
    return made;
}

void VariantDialog::listCandidates() {
    {
        const QSignalBlocker quiet(m_candidate);
        m_candidate->clear();
        for (const Candidate& candidate : m_offer) {
            m_candidate->addItem(toQt(candidate.name));
        }
        const QString edited = toQt(m_edited.candidate);
        if (!edited.isEmpty() && m_candidate->findText(edited) < 0) {
            m_candidate->addItem(edited);
        }
        m_candidate->setCurrentText(edited);
    }
    buildForm();
}

/// A candidate that cannot run has not declared its settings, so those of its variant are text.
std::vector<SettingSpec> VariantDialog::specs() const {
    const auto offered =
        std::ranges::find(m_offer, m_candidate->currentText().toStdString(), &Candidate::name);
    if (offered != m_offer.end()) {
        return settingsOf(*offered);
    }
    std::vector<SettingSpec> texts;
    texts.reserve(m_edited.settings.size());
    for (const auto& [name, value] : m_edited.settings) {
        texts.push_back({.name = name});
    }
    return texts;
}

void VariantDialog::buildForm() {
    const bool edited = m_candidate->currentText() == toQt(m_edited.candidate);
    SettingValues values = edited ? m_edited.settings : SettingValues();
    m_values.clear();
    auto* content = new QWidget;
    auto* form = new QFormLayout;
    layOut(content, form, {0, 0, 6, 0}, 8);
    form->setHorizontalSpacing(14);
    std::vector<SettingSpec> shown = specs();
    // A plan file may hold a setting that the candidate lacks, which has to be seen to be removed.
    for (const auto& [name, value] : values) {
        if (std::ranges::count(shown, name, &SettingSpec::name) == 0) {
            shown.push_back({.name = name});
        }
    }
    for (const SettingSpec& spec : shown) {
        QBoxLayout* column = makeColumn({makeField(spec, toQt(values[spec.name]))});
        column->setSpacing(2);
        if (!spec.description.empty() && spec.name != kPreconditionerSetting) {
            column->addWidget(makeParagraph(toQt(spec.description), "muted"));
        }
        form->addRow(makeLabel(toQt(spec.name)), column);
    }
    m_form->setWidget(content);
    content->setAutoFillBackground(false);
    check();
}

QWidget* VariantDialog::makeField(const SettingSpec& spec, const QString& value) {
    const QString usual = toQt(spec.defaultValue);
    if (spec.kind == SettingKind::Choice) {
        auto* combo = new QComboBox;
        combo->setAccessibleName("Setting: " + toQt(spec.name));
        const char* unnamed = spec.name == kPreconditionerSetting ? "As in the plan" : "Default";
        combo->addItem(usual.isEmpty() ? QString(unnamed) : "Default: " + usual);
        combo->addItems(toQt(spec.choices));
        if (!value.isEmpty() && combo->findText(value, Qt::MatchFixedString) < 0) {
            combo->addItem(value);
        }
        combo->setCurrentIndex(std::max(0, combo->findText(value, Qt::MatchFixedString)));
        connect(combo, &QComboBox::currentIndexChanged, this, &VariantDialog::check);
        m_values[spec.name] = [combo] {
            return combo->currentIndex() > 0 ? combo->currentText() : QString();
        };
        return combo;
    }
    auto* line = new QLineEdit(value);
    line->setAccessibleName("Setting: " + toQt(spec.name));
    line->setPlaceholderText(capitalised(toQt(allowedValuesText(spec))) +
                             (usual.isEmpty() ? "" : "; default: " + usual));
    connect(line, &QLineEdit::textChanged, this, &VariantDialog::check);
    m_values[spec.name] = [line] { return line->text().trimmed(); };
    return line;
}

void VariantDialog::check() {
    try {
        const Variant made = variant();
        m_name->setPlaceholderText(toQt(defaultVariantName(made.candidate, made.settings)));
        m_outcome->setText(toQt(variantText(made)));
        setRole(m_outcome, "muted");
        m_keep->setEnabled(true);
    } catch (const Error& error) {
        m_name->setPlaceholderText("Made from its settings");
        m_outcome->setText(capitalised(error.what()) + '.');
        setRole(m_outcome, "problem");
        m_keep->setEnabled(false);
    }
}

} // namespace solverscope
