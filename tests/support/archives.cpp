#include "tests/support/archives.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <memory>

namespace solverscope::test {
namespace {

la_ssize_t appendToString(archive* /*writer*/, void* text, const void* bytes, std::size_t size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
    return static_cast<la_ssize_t>(size);
}

std::string packMembers(const Members& members, int format, int filter) {
    std::string packed;
    const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(),
                                                             archive_write_free);
    archive_write_set_format(writer.get(), format);
    archive_write_add_filter(writer.get(), filter);
    archive_write_set_bytes_in_last_block(writer.get(), 1);
    archive_write_open(writer.get(), &packed, nullptr, appendToString, nullptr);
    for (const auto& [name, bytes] : members) {
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                             archive_entry_free);
        archive_entry_set_pathname(entry.get(), name.c_str());
        archive_entry_set_filetype(entry.get(), AE_IFREG);
        archive_entry_set_size(entry.get(), std::ssize(bytes));
        if (archive_write_header(writer.get(), entry.get()) >= ARCHIVE_WARN) {
            archive_write_data(writer.get(), bytes.data(), bytes.size());
        }
    }
    archive_write_close(writer.get());
    return packed;
}

} // namespace

std::string zipOf(const Members& members) {
    return packMembers(members, ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE);
}

std::string tarOf(const Members& members) {
    return packMembers(members, ARCHIVE_FORMAT_TAR_GNUTAR, ARCHIVE_FILTER_NONE);
}

std::string gzipOf(std::string_view bytes) {
    return packMembers({{"data", std::string(bytes)}}, ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_GZIP);
}

} // namespace solverscope::test
