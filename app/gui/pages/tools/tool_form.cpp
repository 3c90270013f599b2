#include "app/gui/pages/tools/tool_form.hpp"

#include "profiler/system/shell_words.hpp"
#include "solverscope/error.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>

namespace solverscope {
namespace {

/// Empty if the dialog is cancelled.
QString browseFor(const ToolField& field, QWidget* parent) {
    switch (field.kind) {
    case ToolField::Folder:
        return QFileDialog::getExistingDirectory(parent, field.title);
    case ToolField::NewPath:
        return QFileDialog::getSaveFileName(parent, field.title);
    case ToolField::Files:
        return toQt(joinWords(toStd(QFileDialog::getOpenFileNames(parent, field.title))));
    default:
        return QFileDialog::getOpenFileName(parent, field.title);
    }
}

} // namespace

ToolForm::ToolForm(const Tool& tool, QWidget* parent) : QWidget(parent), m_tool(tool) {
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->setHorizontalSpacing(14);
    form->addRow(makeLabel(tool.title, "step"));
    form->addRow(makeParagraph(tool.purpose, "muted"));
    for (const ToolField& field : tool.fields) {
        form->addRow(makeLabel(field.title, "muted"), makeField(field));
    }
    m_more = makeLine("More options", "As on the command line; Help lists them");
    form->addRow(makeLabel("More options", "muted"), m_more);
}

QStringList ToolForm::arguments() const {
    QStringList words = m_tool.command;
    for (std::size_t i = 0; i < m_values.size(); ++i) {
        const ToolField& field = m_tool.fields[i];
        const QString value = m_values[i]();
        if (value.isEmpty() && field.required) {
            throw Error(("Fill in " + field.title + '.').toStdString());
        }
        if (value.isEmpty()) {
            continue;
        }
        if (field.kind == ToolField::Files) {
            words << field.option << toQt(splitWords(value.toStdString()));
        } else if (field.kind == ToolField::Words) {
            for (const QString& word : toQt(splitWords(value.toStdString()))) {
                words << field.option + '=' + word;
            }
        } else if (field.option.isEmpty()) {
            words << (value.startsWith('-') ? "./" + value : value);
        } else {
            words << field.option + '=' + value;
        }
    }
    return words << toQt(splitWords(m_more->text().toStdString()));
}

QString ToolForm::output() const {
    const auto field = std::ranges::find(m_tool.fields, "--output", &ToolField::option);
    return field == m_tool.fields.end() ? QString() : m_values[field - m_tool.fields.begin()]();
}

void ToolForm::suggestFolder(const QString& folder) {
    if (m_folder != nullptr && !m_folder->isModified()) {
        m_folder->setText(folder);
    }
}

QLayout* ToolForm::makeField(const ToolField& field) {
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    if (field.kind == ToolField::Choice) {
        auto* combo = new QComboBox;
        combo->setAccessibleName(field.title);
        combo->setMinimumWidth(140);
        for (const QString& value : field.hint.split('|')) {
            combo->addItem(value.isEmpty() ? "default" : value, value);
        }
        connect(combo, &QComboBox::currentIndexChanged, this, &ToolForm::changed);
        m_values.emplace_back([combo] { return combo->currentData().toString(); });
        row->addWidget(combo);
        row->addStretch();
        return row;
    }
    QLineEdit* line = makeLine(field.title, field.hint);
    m_folder = field.kind == ToolField::Folder ? line : m_folder;
    m_values.emplace_back([line] { return line->text(); });
    row->addWidget(line, 1);
    if (field.kind != ToolField::Text && field.kind != ToolField::Words) {
        QPushButton* browse = makeButton("Browse…");
        browse->setAccessibleName("Browse for " + field.title);
        connect(browse, &QPushButton::clicked, this, [this, line, &field] {
            if (const QString text = browseFor(field, this); !text.isEmpty()) {
                line->setText(text);
                line->setModified(true);
            }
        });
        row->addWidget(browse);
    }
    return row;
}

QLineEdit* ToolForm::makeLine(const QString& name, const QString& hint) {
    auto* line = new QLineEdit;
    line->setAccessibleName(name);
    line->setPlaceholderText(hint);
    connect(line, &QLineEdit::textChanged, this, &ToolForm::changed);
    connect(line, &QLineEdit::returnPressed, this, &ToolForm::submitted);
    return line;
}

} // namespace solverscope
