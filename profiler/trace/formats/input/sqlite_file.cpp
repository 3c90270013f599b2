#include "profiler/trace/formats/input/sqlite_file.hpp"

#include "profiler/trace/formats/input/import_source.hpp"
#include "solverscope/error.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <cctype>

namespace solverscope {
namespace {

std::string sqlLowerCase(std::string_view name) {
    std::string lower(name);
    std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
    return lower;
}

/// With `immutable`, SQLite takes no lock and makes no journal, but also ignores a write-ahead log.
std::string readOnlyUri(const std::filesystem::path& file) {
    std::string uri = "file:";
    for (const char c : std::filesystem::absolute(file).lexically_normal().string()) {
        const bool special = c == '%' || c == '?' || c == '#';
        uri += special ? fmt::format("%{:02x}", int{c}) : std::string(1, c);
    }
    std::error_code ignored;
    return uri + (std::filesystem::exists(file.string() + "-wal", ignored) ? "" : "?immutable=1");
}

/// Limits the rows, because damaged pages that refer to each other could give any number. A real
/// row takes at least four bytes.
std::uintmax_t mostRows(const std::filesystem::path& file) {
    std::uintmax_t bytes = 0;
    for (const char* suffix : {"", "-wal"}) {
        std::error_code absent;
        const std::uintmax_t size = std::filesystem::file_size(file.string() + suffix, absent);
        bytes += absent ? 0 : size;
    }
    return bytes / 4;
}

} // namespace

std::optional<std::int64_t> SqliteRow::number(int column) const {
    const int type = sqlite3_column_type(m_statement, column);
    return type == SQLITE_INTEGER || type == SQLITE_FLOAT
               ? std::optional<std::int64_t>(sqlite3_column_int64(m_statement, column))
               : std::nullopt;
}

std::optional<std::string_view> SqliteRow::text(int column) const {
    if (sqlite3_column_type(m_statement, column) != SQLITE_TEXT) {
        return std::nullopt;
    }
    const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(m_statement, column));
    return std::string_view(bytes, sqlite3_column_bytes(m_statement, column));
}

SqliteFile::SqliteFile(const std::filesystem::path& file, OpenProgress& progress)
    : m_progress(progress), m_database(nullptr, sqlite3_close), m_mostRows(mostRows(file)) {
    sqlite3* database = nullptr;
    const int code =
        sqlite3_open_v2(readOnlyUri(file).c_str(), &database,
                        SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
    m_database.reset(database);
    if (code != SQLITE_OK) {
        throw Error(fmt::format("{}: cannot open the database: {}; give a readable file",
                                file.string(), sqlite3_errstr(code)));
    }
    sqlite3_limit(database, SQLITE_LIMIT_LENGTH, kMaxImportItemBytes);
    sqlite3_db_config(database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);

    const auto listTables = [&] {
        return query(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0",
            [&](const SqliteRow& row) { m_columns[sqlLowerCase(row.text(0).value_or(""))]; });
    };
    m_damage = listTables();
    if (!m_damage.empty()) {
        // Only with this flag does SQLite look into a file that is shorter than its header says.
        // The connection stays read-only.
        sqlite3_db_config(database, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, nullptr);
        listTables();
    }
    if (m_columns.empty() && !m_damage.empty()) {
        throw Error(fmt::format("{}: cannot read the database: {}; copy or export it again",
                                file.string(), m_damage));
    }
    // The list leaves out generated columns, which could take any time to compute.
    for (auto& table : m_columns) {
        const std::unique_ptr<char, void (*)(void*)> sql(
            sqlite3_mprintf("PRAGMA table_info(%Q)", table.first.c_str()), sqlite3_free);
        query(sql ? sql.get() : "", [&](const SqliteRow& row) {
            table.second.insert(sqlLowerCase(row.text(1).value_or("")));
        });
    }
    // SQLite reads a last page that is cut short as if it ended in zeros.
    query("PRAGMA page_size", [&](const SqliteRow& row) {
        const auto pageBytes = static_cast<std::uintmax_t>(row.number(0).value_or(1));
        std::error_code ignored;
        if (m_damage.empty() && std::filesystem::file_size(file, ignored) % pageBytes != 0) {
            m_damage = "it ends within a page";
        }
    });
}

bool SqliteFile::has(std::string_view table) const {
    return m_columns.contains(sqlLowerCase(table));
}

bool SqliteFile::has(std::string_view table, std::string_view column) const {
    const auto found = m_columns.find(sqlLowerCase(table));
    return found != m_columns.end() && found->second.contains(sqlLowerCase(column));
}

void SqliteFile::expect(std::initializer_list<std::string_view> tables) {
    for (const std::string_view table : tables) {
        if (has(table)) {
            // SQLite finds one extreme without a scan, but not two.
            query(fmt::format(
                      "SELECT (SELECT max(rowid) FROM {0}) - (SELECT min(rowid) FROM {0}) + 1",
                      table),
                  [&](const SqliteRow& row) {
                      m_expectedRows += static_cast<double>(row.number(0).value_or(0));
                  });
        }
    }
}

void SqliteFile::scan(std::string_view table, const std::vector<std::string_view>& columns,
                      const std::function<void(const SqliteRow&)>& visit) {
    if (!has(table)) {
        return;
    }
    std::string list;
    for (const std::string_view column : columns) {
        list += has(table, column) ? fmt::format(",[{}]", column) : ",NULL";
    }
    const std::string error = query(fmt::format("SELECT {} FROM {}", list.substr(1), table), visit);
    if (m_damage.empty() && !error.empty()) {
        m_damage = fmt::format("{}: {}", table, error);
    }
}

std::string SqliteFile::query(const std::string& sql,
                              const std::function<void(const SqliteRow&)>& visit) {
    // Limit the steps, since reading the schema or skipping rows could also go on forever.
    constexpr int kStepsPerCall = 1000;
    constexpr std::uintmax_t kMostStepsPerRow = 100;
    m_callsLeft = static_cast<std::intmax_t>(m_mostRows * kMostStepsPerRow / kStepsPerCall) + 100;
    sqlite3_progress_handler(
        m_database.get(), kStepsPerCall,
        [](void* left) { return --*static_cast<std::intmax_t*>(left) < 0 ? 1 : 0; }, &m_callsLeft);

    sqlite3_stmt* prepared = nullptr;
    int code = sqlite3_prepare_v2(m_database.get(), sql.c_str(), -1, &prepared, nullptr);
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(prepared, sqlite3_finalize);
    std::uintmax_t rows = 0;
    while (prepared != nullptr && (code = sqlite3_step(prepared)) == SQLITE_ROW) {
        if (++rows > m_mostRows) {
            return "it gives more rows than the file can hold";
        }
        visit(SqliteRow(prepared));
        if (++m_rowsRead % 4096 == 0) {
            m_progress.read(static_cast<double>(m_rowsRead) / m_expectedRows);
        }
    }
    return code == SQLITE_DONE ? "" : sqlite3_errmsg(m_database.get());
}

} // namespace solverscope
