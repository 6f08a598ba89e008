// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/campaign/means.h"

#include "results/result-store.h"

#include "ns3/wsn-figures.h"

#include <SQLiteCpp/Column.h>
#include <SQLiteCpp/Statement.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

namespace ns3::wsn
{
namespace
{

/// Each gives setting, model, subset and class, in that order of rows, and then the figures.
/// A run without rows of a class has no recall of it, whatever its detector answered.
constexpr std::array QUERIES{
    "SELECT setting, NULL, NULL, NULL, * FROM runs ORDER BY 1, run",
    "SELECT setting, model, subset, NULL, s.* FROM run_scores s JOIN runs USING (run)"
    " ORDER BY 1, 2, 3, run",
    "SELECT setting, model, subset, class, s.* FROM run_class_scores s JOIN runs USING (run)"
    " WHERE support > 0 ORDER BY 1, 2, 3, 4, run"};
constexpr int KEYS = 4;

const std::set<std::string> NO_FIGURES{"run",
                                       "setting",
                                       "seed",
                                       "two_classes",
                                       "rounds_undetected",
                                       "harmful_rounds_undetected"};

/// The rows that differ only in their seed.
struct Group
{
    std::array<std::string, KEYS> keys; ///< empty for NULL
    std::vector<NamedFigures> runs{};
};

/// A run that ended before the figure's event counts with the time that it waited. If such runs end
/// together, that gives the Kaplan-Meier restricted mean. If they were stopped by their own deaths,
/// which Kaplan-Meier does not allow, it is still a lower bound.
SweepJob::Mean
MeanOf(const Group& group, const std::string& figure)
{
    const std::string censoringTime = CensoringTimeOf(figure);
    ValueRange range{RangeOf(figure).least, -HUGE_VAL};
    std::vector<double> values;
    std::vector<double> waits;
    for (const NamedFigures& run : group.runs)
    {
        range.most = std::max(range.most, RangeOf(figure, run).most);
        if (const std::optional<double> value = FindFigure(run, figure))
        {
            values.push_back(*value);
        }
        else if (const std::optional<double> wait = FindFigure(run, censoringTime))
        {
            values.push_back(waits.emplace_back(*wait));
        }
    }
    // A mean that is restricted to the runs' common end cannot pass it.
    if (!waits.empty() && censoringTime == "rounds")
    {
        const double horizon = *std::min_element(waits.begin(), waits.end());
        const bool restricted = horizon == *std::max_element(values.begin(), values.end());
        range.most = restricted ? horizon : range.most;
    }
    const bool leads = std::any_of(group.runs.begin(), group.runs.end(), [&](const auto& run) {
        return HeadlineOf(run, FindFigure(run, "two_classes") == 1).name == figure;
    });
    return {std::stoul(group.keys[0]),
            group.keys[1],
            figure,
            EstimateMean(std::move(values), range),
            waits.size(),
            leads};
}

class MeansWriter
{
  public:
    explicit MeansWriter(SQLite::Database& database)
        : m_database(database),
          m_insert(database,
                   "INSERT INTO means VALUES"
                   " (?, nullif(?, ''), nullif(?, ''), nullif(?, ''), ?, ?, ?, ?, ?, ?, ?)")
    {
    }

    void Summarise(const char* sql)
    {
        SQLite::Statement query(m_database, sql);
        Group group;
        while (query.executeStep())
        {
            std::array<std::string, KEYS> keys;
            for (int i = 0; i < KEYS; ++i)
            {
                keys[i] = query.getColumn(i).getString();
            }
            if (keys != group.keys)
            {
                Write(group);
                group = {keys};
            }
            NamedFigures& run = group.runs.emplace_back();
            for (int i = KEYS; i < query.getColumnCount(); ++i)
            {
                const SQLite::Column cell = query.getColumn(i);
                run.emplace_back(cell.getName(),
                                 cell.isInteger() || cell.isFloat()
                                     ? std::optional(cell.getDouble())
                                     : std::nullopt);
            }
        }
        Write(group);
    }

    std::vector<SweepJob::Mean> Finish()
    {
        return std::move(m_means);
    }

  private:
    /// Whether it is the time of an event that no run of the whole sweep had.
    bool NeverHappened(const std::string& figure)
    {
        const auto [known, isNew] = m_neverHappened.try_emplace(figure, false);
        if (isNew && !CensoringTimeOf(figure).empty())
        {
            known->second =
                m_database.execAndGet("SELECT count(" + figure + ") FROM runs").getInt() == 0;
        }
        return known->second;
    }

    void Write(const Group& group)
    {
        const auto& [setting, model, subset, label] = group.keys;
        for (std::size_t i = 0; !group.runs.empty() && i < group.runs.front().size(); ++i)
        {
            const std::string& figure = group.runs.front()[i].first;
            const SweepJob::Mean mean = MeanOf(group, figure);
            const MeanEstimate& estimate = mean.estimate;
            if (estimate.count == 0 || NO_FIGURES.count(figure) > 0 || NeverHappened(figure))
            {
                continue;
            }
            int slot = 0;
            for (const std::string& text : {setting, model, subset, label, figure})
            {
                m_insert.bind(++slot, text);
            }
            m_insert.bind(++slot, static_cast<int64_t>(estimate.count));
            for (const auto& value :
                 {estimate.mean, estimate.deviation, estimate.low, estimate.high})
            {
                m_insert.bind(++slot, value.value_or(NAN)); // SQLite stores NaN as NULL
            }
            m_insert.bind(++slot, static_cast<int64_t>(mean.censored));
            m_insert.exec();
            m_insert.reset();
            if (label.empty() && (model.empty() || subset == ALL_ROWS))
            {
                m_means.push_back(mean);
            }
        }
    }

    SQLite::Database& m_database;
    SQLite::Statement m_insert;
    std::vector<SweepJob::Mean> m_means;
    std::map<std::string, bool> m_neverHappened;
};

/// A setting's living sensors: [runs][rounds], from round 0, which is the start.
using Living = std::vector<std::vector<double>>;

/// A dead network stays dead, but nobody knows how a stopped one would have gone on. A mean of
/// the other runs alone would be biased, so the means end with the first run that was stopped.
void
WriteAlive(SQLite::Statement& insert, int64_t setting, const Living& runs)
{
    std::size_t longest = 0;
    std::size_t known = SIZE_MAX;
    double sensors = 0;
    for (const std::vector<double>& run : runs)
    {
        longest = std::max(longest, run.size());
        known = run.back() > 0 ? std::min(known, run.size()) : known;
        sensors = std::max(sensors, run.front());
    }
    const ValueRange range = RangeOf("alive", {{"nodes", sensors}});
    for (std::size_t round = 0; round < std::min(longest, known); ++round)
    {
        std::vector<double> alive;
        alive.reserve(runs.size());
        for (const std::vector<double>& run : runs)
        {
            alive.push_back(round < run.size() ? run[round] : 0);
        }
        const MeanEstimate estimate = EstimateMean(std::move(alive), range);
        insert.bind(1, setting);
        insert.bind(2, static_cast<int64_t>(round));
        insert.bind(3, estimate.mean.value_or(NAN));
        insert.bind(4, estimate.low.value_or(NAN));
        insert.bind(5, estimate.high.value_or(NAN));
        insert.exec();
        insert.reset();
    }
}

void
StoreAliveMeans(SQLite::Database& database)
{
    database.exec("CREATE TABLE alive_means"
                  " (setting INTEGER, round INTEGER, mean REAL, low REAL, high REAL)");
    SQLite::Statement insert(database, "INSERT INTO alive_means VALUES (?, ?, ?, ?, ?)");
    SQLite::Statement query(database,
                            "SELECT setting, round, nodes, rounds.alive"
                            " FROM rounds JOIN runs USING (run) ORDER BY setting, run, round");
    int64_t setting = 0;
    Living runs;
    while (query.executeStep())
    {
        if (query.getColumn(0).getInt64() != setting)
        {
            WriteAlive(insert, setting, runs);
            setting = query.getColumn(0).getInt64();
            runs.clear();
        }
        if (query.getColumn(1).getInt64() == 1)
        {
            runs.push_back({query.getColumn(2).getDouble()});
        }
        runs.back().push_back(query.getColumn(3).getDouble());
    }
    WriteAlive(insert, setting, runs);
}

} // namespace

std::vector<SweepJob::Mean>
StoreMeans(SQLite::Database& database)
{
    database.exec("CREATE TABLE means (setting INTEGER, model TEXT, subset TEXT, class TEXT,"
                  " figure TEXT, runs INTEGER, mean REAL, std REAL, low REAL, high REAL,"
                  " censored INTEGER)");
    MeansWriter writer(database);
    for (const char* query : QUERIES)
    {
        writer.Summarise(query);
    }
    StoreAliveMeans(database);
    return writer.Finish();
}

} // namespace ns3::wsn
