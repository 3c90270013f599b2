#pragma once

#include "profiler/trace/formats/open_progress.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace solverscope {

/// One row, by the position of each column in the request. A column that the table lacks is NULL.
class SqliteRow {
public:
    explicit SqliteRow(sqlite3_stmt* statement) : m_statement(statement) {}

    [[nodiscard]] std::optional<std::int64_t> number(int column) const;
    [[nodiscard]] std::optional<std::string_view> text(int column) const;

private:
    sqlite3_stmt* m_statement;
};

/// A database that is only read, and beside which no file is made. Its views, triggers and virtual
/// tables never run.
class SqliteFile {
public:
    /// Throws Error if not even the list of tables can be read.
    SqliteFile(const std::filesystem::path& file, OpenProgress& progress);

    /// Names of tables and columns are matched in any letter case.
    [[nodiscard]] bool has(std::string_view table) const;
    [[nodiscard]] bool has(std::string_view table, std::string_view column) const;

    /// Visits the rows of a table, if it exists, up to any damage.
    void scan(std::string_view table, const std::vector<std::string_view>& columns,
              const std::function<void(const SqliteRow&)>& visit);

    /// Tables that will be scanned, so that progress is a fraction of their rows.
    void expect(std::initializer_list<std::string_view> tables);

    /// The first sign that the file is cut short or damaged; empty if there is none.
    [[nodiscard]] const std::string& damage() const { return m_damage; }

private:
    /// Returns SQLite's message if the query does not reach its end.
    std::string query(const std::string& sql, const std::function<void(const SqliteRow&)>& visit);

    OpenProgress& m_progress;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_database;
    std::uintmax_t m_mostRows;
    std::intmax_t m_callsLeft = 0; ///< Of SQLite's progress handler, before it ends a query.
    std::map<std::string, std::set<std::string>> m_columns;
    std::string m_damage;
    double m_expectedRows = 1;
    std::int64_t m_rowsRead = 0;
};

} // namespace solverscope
