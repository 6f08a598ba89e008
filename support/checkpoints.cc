// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/checkpoints.h"

#include "support/durable.h"
#include "support/fingerprint.h"
#include "support/locks.h"
#include "support/text-file.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-version.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <fstream>
#include <functional>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

constexpr int APPLICATION_ID = 0x57534E43; // "WSNC"
constexpr int APPLICATION_ID_OFFSET = 68;  ///< in the header of a SQLite file
constexpr int BUSY_TIMEOUT_MS = 60000;
/// In a task's folder: the fingerprint of its other files.
constexpr const char* SEAL = "fingerprint";

[[noreturn]] void
RefuseFile(const fs::path& path)
{
    throw Error(fmt::format("{} is damaged, or is not a file of finished cells. Move it away, or "
                            "choose another --out.",
                            path.string()));
}

/// An empty database, as a kill during the first write leaves, passes. So does one of an earlier
/// format, whose tables are of another build and are never read.
void
RequireStore(SQLite::Database& database, const fs::path& path)
{
    if (database.execAndGet("SELECT count(*) FROM sqlite_master").getInt() > 0 &&
        database.execAndGet("PRAGMA application_id").getInt() != APPLICATION_ID)
    {
        RefuseFile(path);
    }
    const int version = database.execAndGet("PRAGMA user_version").getInt();
    if (version > Checkpoints::FORMAT_VERSION)
    {
        throw Error(fmt::format("{} has format {}, and wsn-ids {} reads up to format {}. Use the "
                                "wsn-ids that wrote it, or choose another --out.",
                                path.string(),
                                version,
                                VERSION,
                                Checkpoints::FORMAT_VERSION));
    }
}

/// Readers open it for writing too, since they may have to undo a write that was cut short.
/// Returns false if the file is a store that is damaged.
bool
Transact(const fs::path& path, const std::function<void(SQLite::Database&)>& action)
{
    const fs::path absolute = fs::absolute(path);
    MakeFolders(absolute.parent_path());
    std::ofstream(absolute, std::ios::app).close(); // only a file can show whether locks work
    try
    {
        SQLite::Database database(absolute.string(),
                                  SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
                                  BUSY_TIMEOUT_MS,
                                  SqliteVfsFor(absolute));
        // EXTRA also syncs the removal of the journal, which is what commits.
        database.exec("PRAGMA synchronous = EXTRA; BEGIN IMMEDIATE");
        RequireStore(database, path);
        action(database);
        database.exec("COMMIT");
        return true;
    }
    catch (const SQLite::Exception& exception)
    {
        if (exception.getErrorCode() != SQLITE_NOTADB && exception.getErrorCode() != SQLITE_CORRUPT)
        {
            throw Error(
                fmt::format("{}: cannot keep finished cells: {}.", path.string(), exception.what()),
                Error::Kind::Failure);
        }
    }
    if (!Checkpoints::IsStore(path))
    {
        RefuseFile(path);
    }
    return false;
}

bool
Insert(const fs::path& path, const std::string& job, const Checkpoints::Values& values)
{
    return Transact(path, [&](SQLite::Database& database) {
        database.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {};"
                                  "CREATE TABLE IF NOT EXISTS checkpoints (job TEXT, task TEXT,"
                                  " fingerprint TEXT, value BLOB, PRIMARY KEY (job, task))",
                                  APPLICATION_ID,
                                  Checkpoints::FORMAT_VERSION));
        for (const auto& [task, value] : values)
        {
            SQLite::Statement insert(database, "REPLACE INTO checkpoints VALUES (?, ?, ?, ?)");
            SQLite::bind(insert, job, task, Fingerprint({task, value}));
            insert.bind(4, value.data(), static_cast<int>(value.size()));
            insert.exec();
        }
    });
}

/// Replaces a damaged store by one with the values that are still known.
void
Rebuild(const fs::path& path, const std::string& job, const Checkpoints::Values& values)
{
    fs::rename(path, fs::path(path) += ".damaged"); // other jobs' values may be saved from it
    if (!Insert(path, job, values))
    {
        RefuseFile(path);
    }
}

std::string
FingerprintOfFolder(const fs::path& folder)
{
    std::vector<std::string> parts;
    for (const fs::path& name : ListFolder(folder))
    {
        if (name != SEAL)
        {
            parts.insert(parts.end(), {name.string(), FingerprintOfFile(folder / name)});
        }
    }
    return Fingerprint(parts);
}

} // namespace

bool
Checkpoints::IsStore(const fs::path& path)
{
    std::string id(sizeof(APPLICATION_ID), '\0');
    std::ifstream(path, std::ios::binary)
        .seekg(APPLICATION_ID_OFFSET)
        .read(id.data(), sizeof(APPLICATION_ID));
    return id == "WSNC";
}

Checkpoints::Checkpoints(fs::path place, const std::vector<std::string>& inputs)
    : m_place(std::move(place)),
      m_job(Fingerprint({FingerprintOfBuild(), Fingerprint(inputs)}))
{
}

const fs::path&
Checkpoints::Place() const
{
    return m_place;
}

const Checkpoints::Values&
Checkpoints::Load()
{
    if (!fs::exists(m_place))
    {
        return m_values;
    }
    const bool whole = Transact(m_place, [&](SQLite::Database& database) {
        if (!database.tableExists("checkpoints"))
        {
            return;
        }
        SQLite::Statement select(database,
                                 "SELECT task, value, fingerprint FROM checkpoints WHERE job = ?");
        select.bind(1, m_job);
        while (select.executeStep())
        {
            const auto text = [&](int column) { return select.getColumn(column).getString(); };
            if (!Find(text(0)) && Fingerprint({text(0), text(1)}) == text(2))
            {
                m_values.emplace(text(0), text(1));
            }
        }
    });
    if (!whole)
    {
        Rebuild(m_place, m_job, m_values);
    }
    return m_values;
}

std::optional<std::string>
Checkpoints::Find(const std::string& task) const
{
    const auto found = m_values.find(task);
    return found == m_values.end() ? std::nullopt : std::optional(found->second);
}

void
Checkpoints::Keep(const Values& values)
{
    m_values.insert(values.begin(), values.end());
    if (!Insert(m_place, m_job, values))
    {
        Rebuild(m_place, m_job, m_values);
    }
}

fs::path
Checkpoints::FolderOf(const std::string& task) const
{
    return m_place / Fingerprint({m_job, task});
}

bool
Checkpoints::HasWholeFolder(const std::string& task) const
{
    return ReadText(FolderOf(task) / SEAL) == FingerprintOfFolder(FolderOf(task));
}

void
Checkpoints::KeepFolder(const std::string& task, const fs::path& folder) const
{
    WritePendingText(folder / SEAL, FingerprintOfFolder(folder));
    SyncTree(folder);
    MakeFolders(m_place);
    std::error_code error;
    fs::rename(folder, FolderOf(task), error);
    if (error && !HasWholeFolder(task))
    {
        throw Error(fmt::format("cannot keep {}: {}.", folder.string(), error.message()),
                    Error::Kind::Failure);
    }
    Sync(m_place);
}

} // namespace ns3::wsn
