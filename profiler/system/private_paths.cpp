#include "profiler/system/private_paths.hpp"

#include <pwd.h>
#include <unistd.h>

#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <string_view>
#include <vector>

namespace solverscope {
namespace {

bool isNameCharacter(char c) {
    const auto byte = static_cast<unsigned char>(c);
    return std::isalnum(byte) != 0 || byte >= 0x80 || c == '_' || c == '-';
}

/// Finds the end of the file name at `at`. A full stop after the name is not part of it.
std::size_t endOfName(const std::string& text, std::size_t at) {
    while (at < text.size() &&
           (isNameCharacter(text[at]) || (text[at] == '.' && isNameCharacter(text[at + 1])))) {
        ++at;
    }
    return at;
}

/// Replaces `path` wherever it is not just the start of a longer name.
void replacePath(std::string& text, const std::string& path, std::string_view replacement) {
    for (auto at = text.find(path); path.size() > 1 && at != std::string::npos;
         at = text.find(path, at + 1)) {
        if (endOfName(text, at + path.size()) == at + path.size()) {
            text.replace(at, path.size(), replacement);
        }
    }
}

/// Programs report a folder as it was given to them, or with its links resolved.
void replaceFolder(std::string& text, const std::filesystem::path& folder, std::string_view name) {
    std::error_code ignored;
    replacePath(text, std::filesystem::canonical(folder, ignored), name);
    replacePath(text, (folder / "").parent_path(), name);
}

void replaceOtherHomes(std::string& text) {
    for (const std::string_view homes : {"/home/", "/Users/"}) {
        for (auto at = text.find(homes); at != std::string::npos; at = text.find(homes, at + 1)) {
            text.replace(at, endOfName(text, at + homes.size()) - at, "~");
        }
    }
}

} // namespace

std::string withoutPrivatePaths(std::string text) {
    std::error_code ignored;
    replaceFolder(text, std::filesystem::current_path(ignored), ".");
    std::vector<std::string> users;
    if (const char* home = std::getenv("HOME")) {
        replaceFolder(text, home, "~");
    }
    if (const passwd* account = getpwuid(getuid())) {
        replaceFolder(text, account->pw_dir, "~");
        users.emplace_back(account->pw_name);
    }
    if (const char* user = std::getenv("USER")) {
        users.emplace_back(user);
    }
    replaceOtherHomes(text);
    for (const std::string& user : users) {
        replacePath(text, "/" + user, "/USER");
    }
    return text;
}

} // namespace solverscope
