#include "solvers/problems/input/archive.hpp"

#include "solvers/problems/input/fields.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <algorithm>
#include <clocale>
#include <new>

namespace solverscope {
namespace {

constexpr int kMostMembers = 10'000;
constexpr std::size_t kLongestMemberName = 1024;
constexpr std::size_t kLongestNameShown = 120;
constexpr std::size_t kZipBlockBytes = std::size_t{64} << 10;

/// libarchive drops a name that the thread's locale cannot spell.
int readHeaderInUtf8(archive* handle, archive_entry** entry) {
    static auto* const kUtf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    auto* const previous = uselocale(kUtf8);
    const int status = archive_read_next_header(handle, entry);
    uselocale(previous);
    return status;
}

} // namespace

Archive::Archive(const InputFile& file, InputFile* stream)
    : m_file(file), m_stream(stream), m_handle(archive_read_new(), archive_read_free) {
    if (!m_handle) {
        throw std::bad_alloc();
    }
    if (stream != nullptr) {
        // InputFile undoes the gzip, because libarchive's filter does not verify the checksum.
        archive_read_support_format_tar(m_handle.get());
        if (archive_read_open(m_handle.get(), this, nullptr, supplyBlock, nullptr) != ARCHIVE_OK) {
            failOnDamage();
        }
        return;
    }
    if (file.isGzipped() || !file.storedBytes()) {
        file.fail("a .npz file is read out of order, so it cannot be gzipped or come through a "
                  "pipe; give the file itself");
    }
    archive_read_support_format_zip_seekable(m_handle.get());
    if (archive_read_open_filename(m_handle.get(), file.name().c_str(), kZipBlockBytes) !=
        ARCHIVE_OK) {
        file.fail("truncated or damaged: the zip archive does not end with a list of members");
    }
}

ssize_t Archive::supplyBlock(archive* /*handle*/, void* self, const void** block) {
    auto& owner = *static_cast<Archive*>(self);
    try {
        const std::string_view bytes = owner.m_stream->nextBlock();
        *block = bytes.data();
        return std::ssize(bytes);
    } catch (...) {
        owner.m_streamError = std::current_exception();
        return ARCHIVE_FATAL;
    }
}

bool Archive::next() {
    for (archive_entry* entry = nullptr;;) {
        const int status = readHeaderInUtf8(m_handle.get(), &entry);
        // A name in another encoding gives a warning.
        if (m_streamError ||
            (status != ARCHIVE_OK && status != ARCHIVE_WARN && status != ARCHIVE_EOF)) {
            failOnDamage();
        }
        if (status == ARCHIVE_EOF) {
            return false;
        }
        const char* spelled = archive_entry_pathname(entry);
        const std::string_view name = spelled != nullptr ? spelled : "?";
        if (++m_headers > kMostMembers || name.size() > kLongestMemberName) {
            m_file.fail(fmt::format("the archive is over the limit of {} members with names of {} "
                                    "bytes; extract the matrix from it first",
                                    kMostMembers, kLongestMemberName));
        }
        if (archive_entry_filetype(entry) == AE_IFREG) {
            m_names.emplace_back(name);
            m_memberBytes = archive_entry_size(entry);
            return true;
        }
    }
}

InputFile Archive::openMember() {
    return {fmt::format("{}[{}]", m_file.name(), excerpt(m_names.back(), kLongestNameShown)),
            [this](char* destination, std::size_t bytes) {
                const la_ssize_t count = archive_read_data(m_handle.get(), destination, bytes);
                if (count < 0) {
                    failOnDamage();
                }
                return static_cast<std::size_t>(count);
            }};
}

void Archive::failOnDamage() const {
    if (m_streamError) {
        std::rethrow_exception(m_streamError);
    }
    const char* cause = archive_error_string(m_handle.get());
    m_file.fail(fmt::format("the {} archive is truncated or damaged{}",
                            m_stream != nullptr ? "tar" : "zip",
                            cause != nullptr ? ": " + excerpt(cause, kLongestNameShown) : ""));
}

std::string listMembers(std::span<const std::string> names) {
    constexpr std::size_t kMostListed = 20;
    std::string list;
    for (const std::string& name : names.first(std::min(names.size(), kMostListed))) {
        list.append(list.empty() ? "" : ", ").append(excerpt(name, kLongestNameShown));
    }
    if (names.size() > kMostListed) {
        list += fmt::format(" and {} more", names.size() - kMostListed);
    }
    return names.empty() ? "no files" : list;
}

} // namespace solverscope
