#include "solvers/problems/formats/suite_sparse.hpp"

#include "solvers/problems/formats/matrix_market.hpp"
#include "solvers/problems/input/archive.hpp"
#include "solvers/problems/input/text_start.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace solverscope {
namespace {

using MemberNames = std::vector<std::string>;

std::string suffixOf(SuiteSparsePart part) {
    return part == SuiteSparsePart::Matrix ? ".mtx" : "_b.mtx";
}

bool isNamedAfterFolder(const std::filesystem::path& member, SuiteSparsePart part) {
    return member.filename() == member.parent_path().filename().string() + suffixOf(part);
}

/// The member that holds `part`; empty if there is none, or more than one.
std::string chooseMember(const MemberNames& names, SuiteSparsePart part) {
    MemberNames matrices;
    std::ranges::copy_if(names, std::back_inserter(matrices), [](const std::string& name) {
        return isNamedAfterFolder(name, SuiteSparsePart::Matrix);
    });
    if (matrices.size() > 1) {
        return {};
    }
    MemberNames found;
    std::ranges::copy_if(names, std::back_inserter(found), [&](const std::filesystem::path& name) {
        if (!matrices.empty()) {
            return isNamedAfterFolder(name, part) &&
                   name.parent_path() == std::filesystem::path(matrices[0]).parent_path();
        }
        // The tar of macOS keeps a file's attributes in a member ._NAME.
        const std::string last = name.filename();
        return last.ends_with(suffixOf(part)) && !last.starts_with("._");
    });
    return found.size() == 1 ? found[0] : "";
}

void readInSecondPass(const InputFile& file, const std::string& name,
                      const std::function<void(InputFile&)>& read) {
    if (!file.storedBytes()) {
        file.fail("an archive that is not laid out as NAME/NAME.mtx is read twice, so it cannot "
                  "come through a pipe; give the file itself");
    }
    InputFile again(file.name());
    for (Archive tar = Archive::tar(again); tar.next();) {
        if (tar.names().back() == name) {
            InputFile member = tar.openMember();
            read(member);
            return;
        }
    }
    file.fail("the archive changed while it was being read");
}

bool hasOneColumn(InputFile& member) {
    const TextStart start = readTextStart(member);
    return start.isBanner && readMarketHeader(member, start.line).columns == 1;
}

} // namespace

void readSuiteSparseMember(InputFile& file, SuiteSparsePart part,
                           const std::function<void(InputFile&)>& read) {
    // The usual member is read in passing, so that the archive is unpacked only once.
    Archive tar = Archive::tar(file);
    std::string readInPassing;
    while (tar.next()) {
        if (readInPassing.empty() && isNamedAfterFolder(tar.names().back(), part)) {
            readInPassing = tar.names().back();
            InputFile member = tar.openMember();
            read(member);
        }
    }
    file.finish();
    const std::string chosen = chooseMember(tar.names(), part);
    if (chosen.empty()) {
        file.fail(fmt::format("expected one {}, but the archive holds {}; extract the file that "
                              "you mean",
                              part == SuiteSparsePart::Matrix ? "NAME/NAME.mtx or a single .mtx"
                                                              : "matrix's NAME_b.mtx",
                              listMembers(tar.names())));
    }
    if (chosen != readInPassing) {
        readInSecondPass(file, chosen, read);
    }
}

bool suiteSparseHoldsRightHandSide(InputFile& file) {
    Archive tar = Archive::tar(file);
    while (tar.next()) {
        if (isNamedAfterFolder(tar.names().back(), SuiteSparsePart::RightHandSide)) {
            InputFile member = tar.openMember();
            return hasOneColumn(member);
        }
    }
    bool holds = false;
    if (const std::string chosen = chooseMember(tar.names(), SuiteSparsePart::RightHandSide);
        !chosen.empty()) {
        readInSecondPass(file, chosen, [&](InputFile& member) { holds = hasOneColumn(member); });
    }
    return holds;
}

} // namespace solverscope
