#include "app/gui/views/sources.hpp"

#include "app/gui/views/charts.hpp"
#include "app/gui/views/views.hpp"
#include "profiler/analysis/strict/sides.hpp"

namespace solverscope {

std::vector<Source> sourcesOf(std::span<const Evidence> folders) {
    const std::vector<Evidence> apart = sidesApart(folders);
    std::vector<Source> sources;
    for (std::size_t folder = 0; folder < folders.size(); ++folder) {
        const std::optional<AbDesign>& ab = folders[folder].campaign.ab;
        // The sides of an A/B of two variants have different names, and so stay together.
        for (int side = ab && !ab->variants ? 2 : 1; side > 0; --side) {
            const Evidence& part = apart[sources.size()];
            sources.push_back(
                {apart.size() > 1 ? folderLabel(apart, part).toStdString() : "", folder, part});
        }
    }
    return sources;
}

ComparedSources::ComparedSources(std::span<const Evidence> folders) {
    const bool onlyOne = folders.size() == 1 || comparesFolders(folders);
    for (const Source& source : sourcesOf(folders)) {
        const Evidence& whole = folders[source.folder];
        if (whole.campaign.ab || comparesFolders(folders)) {
            m_sides.emplace(onlyOne ? "" : folderLabel(folders, whole).toStdString(), source.name);
        }
    }
}

bool ComparedSources::namesComparison(const RowName& name) const {
    return m_sides.contains(name[Facet::Source]);
}

RowSet ComparedSources::sidesOf(const RowSet& rows) const {
    RowSet sides;
    for (RowName name : rows) {
        const auto [first, last] = m_sides.equal_range(name[Facet::Source]);
        if (first == last) {
            sides.insert(name);
        }
        for (auto side = first; side != last; ++side) {
            name[Facet::Source] = side->second;
            sides.insert(name);
        }
    }
    return sides;
}

RowSet ComparedSources::comparisonsOf(const RowSet& rows) const {
    RowSet comparisons;
    for (const auto& [whole, side] : m_sides) {
        for (RowName name : rows) {
            if (name[Facet::Source] == side) {
                name[Facet::Source] = whole;
                comparisons.insert(name);
            }
        }
    }
    return comparisons;
}

} // namespace solverscope
