#pragma once

#include "solvers/problems/input/input_file.hpp"

#include <exception>
#include <memory>
#include <span>
#include <string>
#include <vector>

struct archive;

namespace solverscope {

/// The files in an archive, one after another. Nothing is written to disk.
class Archive {
public:
    /// Opens a zip file anew, to read it by the directory at its end.
    static Archive zip(const InputFile& file) { return {file, nullptr}; }

    /// Reads a tar archive from `file`, which has to outlive this.
    static Archive tar(InputFile& file) { return {file, &file}; }

    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;

    /// Moves to the next regular file; returns false if there is none.
    bool next();

    /// The names that next has met. The last is the current member's.
    [[nodiscard]] const std::vector<std::string>& names() const { return m_names; }

    /// The unpacked size that the archive declares for the current member.
    [[nodiscard]] std::int64_t memberBytes() const { return m_memberBytes; }

    /// The current member, which can be read until next is called.
    InputFile openMember();

private:
    Archive(const InputFile& file, InputFile* stream);

    static ssize_t supplyBlock(archive* handle, void* self, const void** block);
    [[noreturn]] void failOnDamage() const;

    const InputFile& m_file;
    InputFile* m_stream;
    std::exception_ptr m_streamError; ///< It may not be thrown through libarchive.
    std::unique_ptr<archive, int (*)(archive*)> m_handle;
    std::vector<std::string> m_names;
    std::int64_t m_memberBytes = 0;
    int m_headers = 0;
};

/// The first of these names, for a message.
std::string listMembers(std::span<const std::string> names);

} // namespace solverscope
