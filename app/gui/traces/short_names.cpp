#include "app/gui/traces/short_names.hpp"

#include "widgets/timeline/event_text.hpp"

#include <QRegularExpression>
#include <QSet>

namespace solverscope {
namespace {

constexpr qsizetype kMostShortNameWords = 4;

/// The names and numbers of the template arguments and the parameters, without their namespaces.
QStringList wordsOfSignature(const QString& kernel, const QString& base) {
    static const QRegularExpression word(R"(\b\w++(?!::))");
    QStringList words;
    for (const QRegularExpressionMatch& match :
         word.globalMatch(kernel, kernel.indexOf(base) + base.size())) {
        words << match.captured();
    }
    words.removeDuplicates();
    return words;
}

void nameApart(const QString& base, const QStringList& kernels, ShortTexts& names) {
    QList<QStringList> words;
    QHash<QString, QSet<qsizetype>> holders;
    for (const QString& kernel : kernels) {
        words << wordsOfSignature(kernel, base);
        for (const QString& word : words.back()) {
            holders[word] << words.size() - 1;
        }
    }
    QHash<QString, int> uses;
    for (qsizetype i = 0; i < kernels.size(); ++i) {
        // The rarest words come first, and of those the longest, which say the most.
        std::ranges::stable_sort(words[i], {}, [&](const QString& word) {
            return std::pair(holders[word].size(), -std::min<qsizetype>(word.size(), 8));
        });
        QStringList kept;
        std::optional<QSet<qsizetype>> alike;
        for (const QString& word : words[i]) {
            const QSet<qsizetype>& own = holders[word];
            if (kept.size() < kMostShortNameWords && own.size() < kernels.size() &&
                (!alike || !own.contains(*alike))) {
                kept << word;
                alike = alike ? *alike & own : own;
            }
        }
        const QString name = kept.isEmpty() ? base : base + '<' + kept.join(", ") + '>';
        const int count = ++uses[name];
        names[kernels[i]] = count == 1 ? name : name + QString(" #%1").arg(count);
    }
}

} // namespace

ShortTexts distinctShortNames(const QStringList& kernels) {
    QMap<QString, QStringList> byBase;
    for (const QString& kernel : kernels) {
        byBase[bareKernelName(kernel).section('<', 0, 0)] << kernel;
    }
    ShortTexts names;
    for (auto [base, group] : byBase.asKeyValueRange()) {
        group.removeDuplicates();
        nameApart(base, group, names);
    }
    return names;
}

} // namespace solverscope
