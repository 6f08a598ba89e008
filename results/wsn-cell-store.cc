// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-cell-store.h"

#include "ns3/wsn-fingerprint.h"
#include "ns3/wsn-version.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sqlite3.h>

#include <functional>

template <typename T>
struct nlohmann::adl_serializer<std::optional<T>>
{
    static void to_json(json& to, const std::optional<T>& from)
    {
        to = from ? json(*from) : json(nullptr);
    }

    static void from_json(const json& from, std::optional<T>& to)
    {
        to = from.is_null() ? std::nullopt : std::optional(from.get<T>());
    }
};

namespace ns3::wsn
{

// A list, since the names would take most of a cell.
void
to_json(nlohmann::json& to, const CurvePoint& from)
{
    to = {from.threshold, from.falsePositiveRate, from.recall, from.precision};
}

void
from_json(const nlohmann::json& from, CurvePoint& to)
{
    to = {from.at(0), from.at(1), from.at(2), from.at(3)};
}

// clang-format off
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ClassScores, name, learned, support, precision, recall,
                                   specificity, f1, auc, hardAuc, auprc, curve)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Scores, rows, twoClasses, positiveClass, accuracy,
                                   falsePositiveRate, macroPrecision, macroRecall,
                                   macroF1, mcc, auc, hardAuc, auprc, mae, mse, rmse, baselineClass,
                                   baselineAccuracy, baselineMacroF1, honestHeads,
                                   honestHeadFalseAlarmRate, predictUsPerRow, modelBytes, classes,
                                   confusion)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Spread, name, folds, mean, deviation, least, most, low, high)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TimedScores, fitS, scores)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Candidate, params, meanMcc, chosen)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Epoch, learningRate, trainingLoss, validationLoss, kept)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FitRecord, inputs, candidates, epochs, notes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ModelResult, model, pooled, folds, spread, fits)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RankedInput, name, meanSize, share, timesKept)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Column, name, type, role, categories, values)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Table, columns)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Cell, result, heldOut, groups, notes, rankings, tables)

// clang-format on

namespace
{

namespace fs = std::filesystem;

constexpr int APPLICATION_ID = 0x57534E43; // "WSNC"
constexpr int BUSY_TIMEOUT_MS = 60000;

[[noreturn]] void
RefuseFile(const fs::path& path)
{
    throw Error(fmt::format("{} is damaged, or is not a file of finished cells. Move it away, or "
                            "choose another --out.",
                            path.string()));
}

/// An empty database, as a kill during the first write leaves, becomes a store.
void
RequireStore(SQLite::Database& database, const fs::path& path)
{
    if (database.execAndGet("SELECT count(*) FROM sqlite_master").getInt() == 0)
    {
        database.exec(fmt::format(
            "PRAGMA application_id = {}; PRAGMA user_version = {};"
            "CREATE TABLE cells (study TEXT, name TEXT, cbor BLOB, PRIMARY KEY (study, name));"
            "CREATE TABLE attempts (study TEXT, name TEXT, mcc REAL, seconds REAL, failure TEXT,"
            " PRIMARY KEY (study, name));"
            "CREATE TABLE derived_files (study TEXT, fingerprint TEXT);",
            APPLICATION_ID,
            CellStore::FORMAT_VERSION));
    }
    if (database.execAndGet("PRAGMA application_id").getInt() != APPLICATION_ID)
    {
        RefuseFile(path);
    }
    const int version = database.execAndGet("PRAGMA user_version").getInt();
    if (version != CellStore::FORMAT_VERSION)
    {
        throw Error(fmt::format("{} has format {}, and wsn-ids {} reads format {}. Use the "
                                "wsn-ids that wrote it, or choose another --out.",
                                path.string(),
                                version,
                                VERSION,
                                CellStore::FORMAT_VERSION));
    }
}

/// Readers open it for writing too, since they may have to undo a write that was cut short.
void
Transact(const fs::path& path, const std::function<void(SQLite::Database&)>& action)
{
    const fs::path absolute = fs::absolute(path);
    fs::create_directories(absolute.parent_path());
    try
    {
        SQLite::Database database(absolute.string(),
                                  SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
                                  BUSY_TIMEOUT_MS);
        database.exec("BEGIN IMMEDIATE");
        RequireStore(database, path);
        action(database);
        database.exec("COMMIT");
    }
    catch (const SQLite::Exception& exception)
    {
        if (exception.getErrorCode() == SQLITE_NOTADB || exception.getErrorCode() == SQLITE_CORRUPT)
        {
            RefuseFile(path);
        }
        throw Error(
            fmt::format("{}: cannot keep finished cells: {}.", path.string(), exception.what()),
            Error::Kind::Failure);
    }
    catch (const nlohmann::json::exception&)
    {
        RefuseFile(path);
    }
}

} // namespace

CellStore::CellStore(fs::path path, std::string study)
    : m_path(std::move(path)),
      m_study(std::move(study))
{
}

const fs::path&
CellStore::Path() const
{
    return m_path;
}

Cells
CellStore::Load() const
{
    Cells cells;
    if (fs::exists(m_path))
    {
        Transact(m_path, [&](SQLite::Database& database) {
            SQLite::Statement select(database, "SELECT name, cbor FROM cells WHERE study = ?");
            select.bind(1, m_study);
            while (select.executeStep())
            {
                nlohmann::json::from_cbor(select.getColumn(1).getString())
                    .get_to(cells[select.getColumn(0).getString()]);
            }
        });
    }
    return cells;
}

void
CellStore::Keep(const Cells& cells)
{
    Transact(m_path, [&](SQLite::Database& database) {
        for (const auto& [name, cell] : cells)
        {
            // CBOR, since JSON text cannot hold a class name that is not UTF-8.
            const std::vector<uint8_t> cbor = nlohmann::json::to_cbor(cell);
            SQLite::Statement insert(database, "INSERT OR IGNORE INTO cells VALUES (?, ?, ?)");
            SQLite::bind(insert, m_study, name);
            insert.bind(3, cbor.data(), static_cast<int>(cbor.size()));
            insert.exec();
        }
    });
}

Attempts
CellStore::LoadAttempts() const
{
    Attempts attempts;
    if (fs::exists(m_path))
    {
        Transact(m_path, [&](SQLite::Database& database) {
            SQLite::Statement select(
                database,
                "SELECT name, mcc, seconds, failure FROM attempts WHERE study = ?");
            select.bind(1, m_study);
            while (select.executeStep())
            {
                attempts[select.getColumn(0).getString()] = {select.getColumn(1).getDouble(),
                                                             select.getColumn(2).getDouble(),
                                                             select.getColumn(3).getString()};
            }
        });
    }
    return attempts;
}

void
CellStore::KeepAttempts(const Attempts& attempts)
{
    Transact(m_path, [&](SQLite::Database& database) {
        for (const auto& [name, attempt] : attempts)
        {
            SQLite::Statement insert(database,
                                     "INSERT OR IGNORE INTO attempts VALUES (?, ?, ?, ?, ?)");
            SQLite::bind(insert, m_study, name, attempt.mcc, attempt.seconds, attempt.failure);
            insert.exec();
        }
    });
}

void
CellStore::MarkAsDerived(const fs::path& file)
{
    Transact(m_path, [&](SQLite::Database& database) {
        SQLite::Statement insert(database, "INSERT INTO derived_files VALUES (?, ?)");
        SQLite::bind(insert, m_study, FingerprintOfFile(file));
        insert.exec();
    });
}

bool
CellStore::IsDerived(const fs::path& file) const
{
    bool derived = false;
    if (fs::exists(m_path) && fs::is_regular_file(file))
    {
        Transact(m_path, [&](SQLite::Database& database) {
            SQLite::Statement select(
                database,
                "SELECT 1 FROM derived_files WHERE study = ? AND fingerprint = ?");
            SQLite::bind(select, m_study, FingerprintOfFile(file));
            derived = select.executeStep();
        });
    }
    return derived;
}

} // namespace ns3::wsn
