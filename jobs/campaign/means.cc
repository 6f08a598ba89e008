// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/campaign/means.h"

#include "datasets/table/lists.h"
#include "jobs/campaign/campaign.h"
#include "jobs/json.h"
#include "results/run-figures.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace ns3::wsn
{
namespace
{

bool
IsAveraged(const std::string& column)
{
    const RunFigure* figure = FindRunFigure(column);
    return figure != nullptr ? figure->prominence >= RunFigure::Prominence::Averaged
                             : column != "run" && column != "setting" && column != "seed" &&
                                   column != "two_classes";
}

/// A run that ended before the figure's event counts with the time that it waited. If such runs end
/// together, that gives the Kaplan-Meier restricted mean. If they were stopped by their own deaths,
/// which Kaplan-Meier does not allow, it is still a lower bound. Also returns how many they are.
std::pair<MeanEstimate, std::size_t>
EstimateFigure(const std::vector<NamedFigures>& runs, const std::string& name)
{
    const RunFigure* figure = FindRunFigure(name);
    const std::string censoringTime = figure != nullptr ? figure->censoringTime : "";
    ValueRange range{0, -HUGE_VAL};
    std::vector<double> values;
    std::vector<double> waits;
    for (const NamedFigures& run : runs)
    {
        const ValueRange own = figure != nullptr ? figure->Range(run) : RangeOf(name);
        range = {own.least, std::max(range.most, own.most)};
        if (const std::optional<double> value = FindFigure(run, name))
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
    return {EstimateMean(std::move(values), range), waits.size()};
}

} // namespace

SweepMeans::SweepMeans(ResultStore& store)
    : m_store(store)
{
}

void
SweepMeans::Add(const std::string& table, const Table& rows)
{
    if (table == "rounds")
    {
        const std::vector<double>& alive = rows.Get("alive").values;
        m_alive.back().insert(m_alive.back().end(), alive.begin(), alive.end());
    }
    else if (table == "runs" || table == "run_scores" || table == "run_class_scores")
    {
        for (std::size_t i = 0; i < rows.Rows(); ++i)
        {
            const ResultRow row(rows.Select({i}));
            const auto text = [&](const char* column) {
                return rows.Find(column) != nullptr ? row.Show(column) : "";
            };
            // A run without rows of a class has no recall of it, whatever its detector answered.
            if (FindFigure(row.Figures(), "support") != 0)
            {
                m_runs[{text("model"), text("subset"), text("class")}].push_back(row.Figures());
            }
        }
    }
    if (table == "runs")
    {
        m_alive.push_back(rows.Get("nodes").values);
    }
}

void
SweepMeans::EndSetting(std::size_t setting)
{
    for (const auto& [keys, runs] : m_runs)
    {
        for (const auto& figure : runs.front())
        {
            const auto [estimate, censored] = EstimateFigure(runs, figure.first);
            if (IsAveraged(figure.first) && estimate.count > 0)
            {
                m_means.push_back(
                    {setting, keys[0], keys[1], keys[2], figure.first, estimate, censored});
            }
        }
    }
    StoreAliveMeans(setting);
    m_runs.clear();
    m_alive.clear();
}

/// A dead network stays dead, but nobody knows how a stopped one would have gone on. A mean of
/// the other runs alone would be biased, so the means end with the first run that was stopped.
void
SweepMeans::StoreAliveMeans(std::size_t setting)
{
    std::size_t longest = 0;
    std::size_t known = SIZE_MAX;
    double sensors = 0;
    for (const std::vector<double>& run : m_alive)
    {
        longest = std::max(longest, run.size());
        known = run.back() > 0 ? std::min(known, run.size()) : known;
        sensors = std::max(sensors, run.front());
    }
    for (std::size_t round = 0; round < std::min(longest, known); ++round)
    {
        const auto alive = [&](const auto& run) { return round < run.size() ? run[round] : 0; };
        const MeanEstimate estimate = EstimateMean(Transformed(m_alive, alive), {0, sensors});
        m_store.AddRow("alive_means", {setting, round, estimate.mean, estimate.low, estimate.high});
    }
}

Json
SweepMeans::Finish(const Table& axes)
{
    // The time of an event that no run of the whole sweep had has no means.
    std::set<std::string> observed;
    for (const Mean& mean : m_means)
    {
        if (mean.censored < mean.estimate.count)
        {
            observed.insert(mean.figure);
        }
    }
    // The network's come first, then the detectors', and then those of their classes.
    std::stable_sort(m_means.begin(), m_means.end(), [](const Mean& a, const Mean& b) {
        return std::pair(!a.model.empty(), !a.label.empty()) <
               std::pair(!b.model.empty(), !b.label.empty());
    });
    Json settings = Json::array();
    for (Json& values : RowsJson(axes))
    {
        values.erase(SETTING_COLUMN);
        settings.push_back(
            {{"values", values}, {"means", Json::object()}, {"ids", Json::object()}});
    }
    for (const auto& [setting, model, subset, label, figure, estimate, censored] : m_means)
    {
        if (observed.count(figure) == 0)
        {
            continue;
        }
        const NamedFigures figures{{"mean", estimate.mean},
                                   {"std", estimate.deviation},
                                   {"low", estimate.low},
                                   {"high", estimate.high}};
        m_store.AddRow("means",
                       {setting, model, subset, label, figure, estimate.count, censored},
                       figures);
        if (model.empty() || (subset == ALL_ROWS && label.empty()))
        {
            Json& means =
                model.empty() ? settings[setting]["means"] : settings[setting]["ids"][model];
            means[figure] = {{"runs", estimate.count}, {"censored", censored}};
            AddFigures(means[figure], figures);
        }
    }
    return settings;
}

} // namespace ns3::wsn
