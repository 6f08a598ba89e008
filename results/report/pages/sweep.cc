// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages/sweep.h"

#include "results/report/pages.h"
#include "results/report/pages/scores.h"
#include "results/result-store.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace ns3::wsn::report
{
namespace
{

constexpr std::size_t MOST_NAMES = 30;

/// A figure of the table `means`, and how to word it.
struct Outcome
{
    std::string figure;
    std::string title;
    std::string unit;
    Style style;
    std::string label{}; ///< the class, if it is one's own
    bool leads{false};   ///< it is the headline of some run
};

const std::vector<Outcome> OUTCOMES{
    {"first_death_round", "First death", "round", Style::Measure},
    {"half_death_round", "Half dead", "round", Style::Measure},
    {"last_death_round", "Last death", "round", Style::Measure},
    {"delivery_ratio", "Delivery", "fraction", Style::Percent},
    {"energy_spent_j", "Energy spent", "J", Style::Measure},
    {"delay_s", "Delay", "s", Style::Measure},
    {"packets_offered", "Packets offered", "per run", Style::Measure},
    {"packets_to_sink", "Packets to the base station", "per run", Style::Measure},
    {"alive", "Alive at the end", "sensors", Style::Measure},
    {"macro_f1", "Macro-F1", "1 is perfect", Style::Score},
    {"mcc", "MCC", "1 is perfect", Style::Score},
    {"false_positive_rate", "False-positive rate", "0 is perfect", Style::Score},
    {"accuracy", "Accuracy", "1 is perfect", Style::Score},
    {"honest_head_false_alarm_rate", "Honest heads accused", "fraction", Style::Percent},
    {"attackers_isolated", "Attackers isolated", "sensors", Style::Measure},
    {"honest_nodes_isolated", "Honest sensors isolated", "sensors", Style::Measure},
    {"rounds_to_detection", "Time to detection", "rounds", Style::Measure},
    {"defence_energy_share", "Energy of the defence", "fraction", Style::Percent}};

/// The runs' own headlines come first. The first that varies, and is not biased, leads the page.
std::vector<Outcome>
OutcomesOf(const StoredResults& results)
{
    std::set<std::string> headlines;
    const Table scores = results.Query("SELECT * FROM run_scores WHERE subset = ?", {ALL_ROWS});
    for (std::size_t row = 0; row < scores.Rows(); ++row)
    {
        headlines.insert(StoredHeadline(Row(scores.Select({row}))).name);
    }
    std::vector<Outcome> outcomes = OUTCOMES;
    for (Outcome& outcome : outcomes)
    {
        outcome.leads = headlines.count(outcome.figure) > 0;
    }
    std::stable_partition(outcomes.begin(), outcomes.end(), [](const Outcome& outcome) {
        return outcome.leads;
    });
    for (const std::string& label :
         results.Texts("SELECT DISTINCT class FROM means WHERE class != ?", {NORMAL_LABEL}))
    {
        outcomes.push_back({"recall", "Recall of " + label, "fraction", Style::Score, label});
    }
    return outcomes;
}

std::size_t
CountValues(const Column& column)
{
    return std::set(column.values.begin(), column.values.end()).size();
}

struct Means
{
    Outcome of;
    Table
        rows; ///< `setting`, `model`, `runs`, `mean`, `low`, `high` and `censored` (NULL for none)

    std::size_t Setting(std::size_t row) const
    {
        return static_cast<std::size_t>(rows.Get("setting").values[row]);
    }

    std::string Mean(std::size_t row) const
    {
        return (rows.Get("censored").values[row] > 0 ? "at least " : "") +
               Show(rows.Get("mean"), row, of.style);
    }

    bool IsCensored() const
    {
        const std::vector<double>& runs = rows.Get("censored").values;
        return std::any_of(runs.begin(), runs.end(), [](double count) { return count > 0; });
    }

    /// The rows with the least and the greatest mean.
    std::pair<std::size_t, std::size_t> Extremes() const
    {
        const std::vector<double>& means = rows.Get("mean").values;
        const auto [least, most] = std::minmax_element(means.begin(), means.end());
        return {least - means.begin(), most - means.begin()};
    }

    bool Varies() const
    {
        const auto [least, most] = Extremes();
        return Differ(rows.Get("mean").values[least], rows.Get("mean").values[most]);
    }

    /// Whether some mean leaves out runs, such as those without rows of a class.
    bool SkipsRuns(std::size_t seeds) const
    {
        const std::vector<double>& runs = rows.Get("runs").values;
        return *std::min_element(runs.begin(), runs.end()) < seeds;
    }

    std::size_t Settings() const
    {
        return CountValues(rows.Get("setting"));
    }

    bool HasSeveralModels() const
    {
        return rows.Get("model").categories.size() > 1;
    }
};

class Sweep
{
  public:
    explicit Sweep(const StoredResults& results)
        : m_axes(results.Query("SELECT * FROM settings ORDER BY setting")),
          m_settings(m_axes.Rows())
    {
        results.RequireRow("settings");
        results.RequireNumbered("settings", "setting", 0, m_settings);
        results.RequireKnown("means", "setting", "settings");
        results.RequireKnown("settings", "setting", "runs");
        m_seeds = results.Count("SELECT count(*) FROM runs") / m_settings;

        const auto isNoAxis = [](const Column& column) {
            return column.name == "setting" || CountValues(column) < 2;
        };
        std::vector<Column>& axes = m_axes.columns;
        axes.erase(std::remove_if(axes.begin(), axes.end(), isNoAxis), axes.end());

        const std::string query =
            fmt::format("SELECT setting, model, runs, mean, low, high, {} AS censored FROM means "
                        "WHERE figure = ?1 AND "
                        "ifnull(class, '') = ?2 AND ifnull(subset, ?3) = ?3 ORDER BY rowid",
                        results.Has("means", "censored") ? "nullif(censored, 0)" : "NULL");
        for (const Outcome& outcome : OutcomesOf(results))
        {
            Table rows = results.Query(query, {outcome.figure, outcome.label, ALL_ROWS});
            if (rows.Rows() > 0)
            {
                m_means.push_back({outcome, std::move(rows)});
            }
        }
        if (m_means.empty())
        {
            results.Refuse("table 'means' has no outcome");
        }
    }

    std::string Answer() const
    {
        const auto lead = std::find_if(m_means.begin(), m_means.end(), [&](const Means& means) {
            return MayLead(means) && (means.Varies() || m_settings == 1);
        });
        if (lead == m_means.end())
        {
            return "No outcome that every run has differs between them.";
        }
        const auto [least, most] = lead->Extremes();
        const std::string subject =
            lead->of.title + (!IsComplete(*lead)
                                  ? ", as a mean over the runs in which it is defined,"
                              : m_seeds > 1 ? ", as a mean over the seeds,"
                                            : "");
        return !lead->Varies() ? fmt::format("{} was {}.", subject, lead->Mean(least))
                               : fmt::format("{} ranged from {} ({}) to {} ({}).",
                                             subject,
                                             lead->Mean(least),
                                             Describe(*lead, least, nullptr),
                                             lead->Mean(most),
                                             Describe(*lead, most, nullptr));
    }

    std::vector<KeyFigure> KeyFigures() const
    {
        constexpr std::size_t MOST = 3;
        std::vector<KeyFigure> figures;
        for (const Means& means : m_means)
        {
            if (figures.size() == MOST || !MayLead(means))
            {
                continue;
            }
            const auto [least, most] = means.Extremes();
            figures.push_back(
                {means.Mean(least) + (means.Varies() ? " to " + means.Mean(most) : ""),
                 means.of.style == Style::Measure ? Label(means.of) : means.of.title});
        }
        return figures;
    }

    Section Lifetime(const StoredResults& results) const
    {
        return LifetimeSection(results, m_axes, m_settings);
    }

    void AddAxes(Document& document) const
    {
        for (const Column& axis : m_axes.columns)
        {
            std::vector<std::string> others = m_axes.ColumnNames();
            others.erase(std::find(others.begin(), others.end(), axis.name));
            Section section{"Against " + axis.name};
            section.Say(fmt::format(
                "{}{} An outcome that is the same wherever it is defined is in the table alone.",
                m_seeds > 1 ? "Means over the seeds, with 95% intervals."
                            : "One seed to a setting, so there are no intervals.",
                others.empty() ? ""
                               : fmt::format(" The key gives {}.", fmt::join(others, ", then "))));
            for (const Means& means : m_means)
            {
                if (means.Varies())
                {
                    section.Add(Against(axis, means));
                }
            }
            document.Add(std::move(section));
        }
    }

    Grid AllMeans() const
    {
        Grid grid{
            {"means",
             "Every mean",
             "Over the runs in which the outcome is defined, with its 95% interval. A censored "
             "run ended before the event and counts with the time that it waited, so the true mean "
             "is at least this one.",
             {}},
            {{"Outcome"}}};
        std::vector<std::size_t> settings;
        for (const Means& means : m_means)
        {
            Table rows = means.rows;
            rows.columns.front() = {"outcome",
                                    Column::Type::Category,
                                    Role::Key,
                                    "",
                                    "",
                                    {Label(means.of)},
                                    std::vector<double>(rows.Rows())};
            rows.Get("model").type = Column::Type::Category; // also where none is named
            grid.data.Append(rows);
            for (std::size_t row = 0; row < rows.Rows(); ++row)
            {
                settings.push_back(means.Setting(row));
            }
        }
        const Table axes = m_axes.Select(settings);
        grid.data.columns.insert(grid.data.columns.begin() + 1,
                                 axes.columns.begin(),
                                 axes.columns.end());
        for (const Column& axis : axes.columns)
        {
            grid.headings.push_back({axis.name});
        }
        grid.headings.insert(grid.headings.end(),
                             {{"Model"},
                              {"Runs", Style::Count},
                              {"Mean", Style::Measure},
                              {"From", Style::Measure},
                              {"To", Style::Measure},
                              {"Censored runs", Style::Count}});
        return grid;
    }

  private:
    static std::string Label(const Outcome& outcome)
    {
        return fmt::format("{} ({})", outcome.title, outcome.unit);
    }

    /// Whether every run has the outcome. Otherwise its range would be of the runs that do.
    bool IsComplete(const Means& means) const
    {
        return means.Settings() == m_settings && !means.SkipsRuns(m_seeds);
    }

    /// A detector's headline is undefined by the nature of a run, whatever the detector does.
    bool MayLead(const Means& means) const
    {
        return means.of.leads || IsComplete(means);
    }

    /// What sets a row apart. Beside an axis that shows one setting, the others need no names.
    std::string Describe(const Means& means, std::size_t row, const Column* beside) const
    {
        std::vector<std::string> parts;
        for (const Column& axis : m_axes.columns)
        {
            if (&axis != beside)
            {
                parts.push_back((beside == nullptr ? axis.name + " = " : "") +
                                Show(axis, means.Setting(row)));
            }
        }
        if (means.HasSeveralModels())
        {
            parts.push_back(Show(means.rows.Get("model"), row));
        }
        return fmt::format("{}", fmt::join(parts, ", "));
    }

    Figure Against(const Column& axis, const Means& means) const
    {
        const bool named = axis.type == Column::Type::Category;
        Column series{"series", Column::Type::Category};
        Column values{"value", axis.type};
        std::vector<std::size_t> shown;
        for (std::size_t row = 0; row < means.rows.Rows(); ++row)
        {
            const std::size_t setting = means.Setting(row);
            series.values.push_back(series.Intern(Describe(means, row, &axis)));
            values.values.push_back(named ? values.Intern(Show(axis, setting))
                                          : axis.values.at(setting));
            if (series.values[row] < MOST_SERIES && (!named || values.values[row] < MOST_NAMES))
            {
                shown.push_back(row);
            }
        }
        std::stable_sort(shown.begin(), shown.end(), [&](std::size_t a, std::size_t b) {
            return std::pair(series.values[a], values.values[a]) <
                   std::pair(series.values[b], values.values[b]);
        });
        values.categories.resize(std::min(values.categories.size(), MOST_NAMES));
        const Table& rows = means.rows;
        const Table data{{series,
                          values,
                          rows.Get("runs"),
                          rows.Get("mean"),
                          rows.Get("low"),
                          rows.Get("high"),
                          rows.Get("censored")}};
        const Figure::Axis outcome{"mean", Label(means.of)};
        const std::string caption = fmt::format(
            "{}{}{}",
            IsComplete(means) ? "" : "Some runs lack this outcome, and are left out. ",
            means.IsCensored() ? "Some runs ended first and are censored, so some means are lower "
                                 "bounds; the table says which. "
                               : "",
            shown.size() < rows.Rows() ? "Thinned to the first settings; the table has all." : "");
        return {{fmt::format("{} {} by {}", means.of.figure, means.of.label, axis.name),
                 means.of.title,
                 caption,
                 data.Select(shown)},
                named ? Figure::Kind::Dots : Figure::Kind::Lines,
                named ? outcome : Figure::Axis{"value", axis.name},
                named ? Figure::Axis{"value"} : outcome,
                "series",
                "low",
                "high"};
    }

    Table m_axes; ///< a row for each setting, and a column for each thing that varies
    std::size_t m_settings;
    std::size_t m_seeds{0};
    std::vector<Means> m_means;
};

} // namespace

Document
SweepPage(const StoredResults& results)
{
    const Sweep sweep(results);
    Document document{"A sweep of " + results.Info("name"), sweep.Answer(), sweep.KeyFigures()};
    document.keyFigures.push_back(
        {Show(results.Count("SELECT count(*) FROM runs"), Style::Count), "Runs"});
    if (const std::vector<std::string> views =
            results.Texts("SELECT DISTINCT view FROM run_views ORDER BY 1");
        !views.empty())
    {
        document.answer +=
            fmt::format(" Detectors are scored on {} counters.", fmt::join(views, " and "));
    }
    document.Add(sweep.Lifetime(results));
    sweep.AddAxes(document);
    Section section{"Means"};
    section.Add(sweep.AllMeans());
    document.Add(std::move(section));
    return document;
}

} // namespace ns3::wsn::report
