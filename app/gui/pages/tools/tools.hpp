#pragma once

// The commands of `solverscope` that have no page of their own, as forms.

#include <QStringList>

#include <vector>

namespace solverscope {

struct ToolField {
    /// Each of the Words gets the option to itself.
    enum Kind { Text, Words, Choice, File, Files, Folder, NewPath };

    QString title;
    QString option; ///< Empty for a positional argument.
    Kind kind = Text;
    bool required = false;
    QString hint; ///< For a Choice, its values between bars; an empty one is the default.
};

struct Tool {
    /// All but a Printout come from the machine that the Plan page names.
    enum Product { Printout, MachinePrintout, Campaign, Trace };

    QString title;
    QString purpose;
    QStringList command;
    std::vector<ToolField> fields;
    Product product = Printout; ///< A campaign or a trace is what --output names.
};

const std::vector<Tool>& tools();

} // namespace solverscope
