#include "profiler/report/render/latex_text.hpp"

#include "profiler/report/render/render.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace solverscope {
namespace {

/// Characters that TeX interprets or sets wrongly, and our own symbols that pdfLaTeX does not know.
constexpr auto kLatexSpellings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"\\", "\\textbackslash{}"},
    {"~", "\\textasciitilde{}"},
    {"^", "\\textasciicircum{}"},
    {"<", "\\textless{}"},
    {">", "\\textgreater{}"},
    {"|", "\\textbar{}"},
    {"`", "\\textasciigrave{}"},
    {"\"", "\\texttt{\\char34}"},
    {"{", "\\{"},
    {"}", "\\}"},
    {"$", "\\$"},
    {"&", "\\&"},
    {"#", "\\#"},
    {"%", "\\%"},
    {"_", "\\_"},
    {"[", "{[}"},
    {"*", "{*}"},
    {"–", "\\textendash{}"},
    {"−", "$-$"},
    {"‖", "$\\|$"},
    {"₂", "$_2$"},
    {"²", "$^2$"},
    {"·", "$\\cdot$"},
    {"×", "$\\times$"},
    {"µ", "$\\mu$"},
    {"≤", "$\\leq$"},
    {"≥", "$\\geq$"},
    {"→", "$\\to$"},
});

} // namespace

std::string latexText(std::string_view text) {
    const std::string line = printable(text);
    std::string escaped;
    for (std::string_view rest = line; !rest.empty();) {
        const auto* known = std::ranges::find_if(
            kLatexSpellings, [&](const auto& entry) { return rest.starts_with(entry.first); });
        const bool plain = known == kLatexSpellings.end();
        escaped += plain ? rest.substr(0, 1) : known->second;
        escaped += rest.starts_with("--") ? "{}" : ""; // Or the two would join into a dash.
        rest.remove_prefix(plain ? 1 : known->first.size());
    }
    return escaped;
}

} // namespace solverscope
