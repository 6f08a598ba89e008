// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/result-store.h"

#include "datasets/formats/sqlite-table.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-version.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace ns3::wsn
{
namespace
{

std::string
FigureColumns(const NamedFigures& figures)
{
    std::string columns;
    for (const auto& figure : figures)
    {
        columns += figure.first + " REAL, ";
    }
    return columns;
}

std::string
Schema()
{
    return fmt::format(
        "CREATE TABLE info (key TEXT PRIMARY KEY, value TEXT);"
        "CREATE TABLE scores (model TEXT, subset TEXT, rows INTEGER, fit_s REAL,"
        " baseline_class TEXT, honest_heads INTEGER, two_classes INTEGER, positive_class TEXT,"
        " {}model_bytes INTEGER, PRIMARY KEY (model, subset));"
        "CREATE TABLE spread (model TEXT, score TEXT, folds INTEGER, {}PRIMARY KEY (model, score));"
        "CREATE TABLE class_scores (model TEXT, subset TEXT, class TEXT, learned INTEGER,"
        " support INTEGER, {}PRIMARY KEY (model, subset, class));"
        "CREATE TABLE confusion (model TEXT, subset TEXT, true_class TEXT, predicted_class TEXT,"
        " rows INTEGER, PRIMARY KEY (model, subset, true_class, predicted_class));"
        "CREATE TABLE curves (model TEXT, subset TEXT, class TEXT, threshold REAL,"
        " false_positive_rate REAL, recall REAL, precision REAL);"
        "CREATE TABLE training (model TEXT, fold INTEGER, epoch INTEGER, learning_rate REAL,"
        " training_loss REAL, validation_loss REAL, kept INTEGER);"
        "CREATE TABLE tuning (model TEXT, fold INTEGER, params TEXT, mean_mcc REAL,"
        " chosen INTEGER);",
        FigureColumns(Scores().Figures()),
        FigureColumns(Spread().Figures()),
        FigureColumns(ClassScores().Figures()));
}

/// One row of `values`, then `figures`.
template <typename... Values>
void
Insert(SQLite::Database& database,
       const char* table,
       const NamedFigures& figures,
       const Values&... values)
{
    int index = sizeof...(values);
    SQLite::Statement insert(
        database,
        fmt::format("INSERT INTO {} VALUES ({})", table, Placeholders(index + figures.size())));
    SQLite::bind(insert, values...);
    for (const auto& figure : figures)
    {
        insert.bind(++index, figure.second.value_or(NAN)); // SQLite stores NaN as NULL
    }
    insert.exec();
}

void
InsertFit(SQLite::Database& database, const std::string& model, int fold, const FitRecord& fit)
{
    int number = 0;
    for (const Epoch& epoch : fit.epochs)
    {
        Insert(database,
               "training",
               {},
               model,
               fold,
               ++number,
               epoch.learningRate,
               epoch.trainingLoss,
               epoch.validationLoss.value_or(NAN),
               static_cast<int>(epoch.kept));
    }
    for (const Candidate& candidate : fit.candidates)
    {
        Insert(database,
               "tuning",
               {},
               model,
               fold,
               fmt::format("{}", fmt::join(FormatParams(candidate.params), " ")),
               candidate.meanMcc.value_or(NAN),
               static_cast<int>(candidate.chosen));
    }
}

std::string
QuoteForShell(const std::string& word)
{
    const bool plain =
        !word.empty() && boost::all(word, boost::is_alnum() || boost::is_any_of("-_./,=:"));
    return plain ? word : "'" + boost::replace_all_copy(word, "'", "'\\''") + "'";
}

} // namespace

struct ResultStore::State
{
    std::string path;
    std::unique_ptr<SQLite::Database> database;

    template <typename Action>
    void Write(const Action& action)
    {
        try
        {
            action();
        }
        catch (const SQLite::Exception& exception)
        {
            throw Error(fmt::format("{}: cannot store the results: {}.", path, exception.what()),
                        Error::Kind::Failure);
        }
    }
};

ResultStore::ResultStore(const std::filesystem::path& path)
    : m_state(std::make_unique<State>())
{
    m_state->path = path.string();
    m_state->Write([&] {
        m_state->database = OpenPendingSqlite(path);
        m_state->database->exec("BEGIN;" + Schema());
    });
    SetInfo("format_version", std::to_string(FORMAT_VERSION));
    SetInfo("wsn_ids_version", VERSION);
}

ResultStore::~ResultStore() = default;

void
ResultStore::SetInfo(const std::string& key, const std::string& value)
{
    m_state->Write([&] {
        SQLite::Statement replace(*m_state->database, "REPLACE INTO info VALUES (?, ?)");
        SQLite::bind(replace, key, value);
        replace.exec();
    });
}

void
ResultStore::SetCommand(const std::vector<std::string>& arguments)
{
    std::string command = "wsn-ids";
    for (const std::string& argument : arguments)
    {
        command += " " + QuoteForShell(argument);
    }
    SetInfo("command", command);
}

void
ResultStore::AddTable(const std::string& name, const Table& table)
{
    m_state->Write([&] { WriteSqliteTable(*m_state->database, name, table); });
}

void
ResultStore::AddScores(const std::string& model,
                       const std::string& subset,
                       double fitS,
                       const Scores& scores)
{
    const auto insert = [&](const char* table, const NamedFigures& named, const auto&... values) {
        m_state->Write([&] { Insert(*m_state->database, table, named, model, subset, values...); });
    };
    NamedFigures figures = scores.Figures();
    figures.emplace_back("model_bytes", scores.modelBytes);
    insert("scores",
           figures,
           static_cast<int64_t>(scores.rows),
           fitS,
           scores.baselineClass,
           static_cast<int64_t>(scores.honestHeads),
           static_cast<int>(scores.twoClasses),
           scores.positiveClass.empty() ? nullptr : scores.positiveClass.c_str());
    for (std::size_t i = 0; i < scores.classes.size(); ++i)
    {
        const ClassScores& one = scores.classes[i];
        insert("class_scores",
               one.Figures(),
               one.name,
               static_cast<int>(one.learned),
               static_cast<int64_t>(one.support));
        for (std::size_t j = 0; j < scores.classes.size(); ++j)
        {
            insert("confusion",
                   {},
                   one.name,
                   scores.classes[j].name,
                   static_cast<int64_t>(scores.confusion[i][j]));
        }
    }
}

void
ResultStore::AddSpread(const std::string& model, const std::vector<Spread>& spreads)
{
    m_state->Write([&] {
        for (const Spread& spread : spreads)
        {
            Insert(*m_state->database,
                   "spread",
                   spread.Figures(),
                   model,
                   spread.name,
                   static_cast<int64_t>(spread.folds));
        }
    });
}

void
ResultStore::AddCurves(const std::string& model, const std::string& subset, const Scores& scores)
{
    m_state->Write([&] {
        for (const ClassScores& one : scores.classes)
        {
            for (const CurvePoint& point : one.curve)
            {
                Insert(*m_state->database,
                       "curves",
                       {},
                       model,
                       subset,
                       one.name,
                       point.threshold,
                       point.falsePositiveRate,
                       point.recall,
                       point.precision);
            }
        }
    });
}

void
ResultStore::AddModelResult(const std::string& name, const ModelResult& result)
{
    AddScores(name, ALL_ROWS, result.pooled.fitS, result.pooled.scores);
    AddCurves(name, ALL_ROWS, result.pooled.scores);
    AddSpread(name, result.spread);
    m_state->Write([&] {
        int fold = 0;
        for (const FitRecord& fit : result.fits)
        {
            InsertFit(*m_state->database, name, ++fold, fit);
        }
    });
    for (std::size_t i = 0; i < result.folds.size(); ++i)
    {
        AddScores(name,
                  fmt::format("fold {}", i + 1),
                  result.folds[i].fitS,
                  result.folds[i].scores);
    }
}

void
ResultStore::AddList(const std::string& table,
                     const std::string& column,
                     const std::vector<std::string>& texts)
{
    Column list{column, Column::Type::Category};
    for (const std::string& text : texts)
    {
        list.values.push_back(list.Intern(text));
    }
    AddTable(table, {{list}});
}

void
ResultStore::Close()
{
    m_state->Write([&] {
        m_state->database->exec("COMMIT");
        ClosePendingSqlite(std::move(m_state->database));
    });
}

} // namespace ns3::wsn
