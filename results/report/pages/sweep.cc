// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages/sweep.h"

#include "results/report/pages.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace ns3::wsn::doc
{
namespace
{

constexpr std::size_t MOST_NAMES = 30;

std::size_t
CountValues(const Column& column)
{
    return std::set(column.values.begin(), column.values.end()).size();
}

class SweepDescription
{
  public:
    explicit SweepDescription(const StoredResults& results)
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

        m_means = ReadMeans(results);
    }

    /// The first outcome that varies, and is not biased, leads.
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

    Section Summary(const StoredResults& results) const
    {
        return SweepSummarySection(results, m_means, m_seeds);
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

    Tabular AllMeans() const
    {
        Exhibit all{
            "means",
            "Every mean",
            "Over the runs in which the outcome is defined, with its 95% interval. A censored "
            "run ended before the event and counts with the time that it waited, so the true mean "
            "is at least this one.",
            {}};
        std::vector<Heading> headings{{"Outcome"}};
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
            all.data.Append(rows);
            for (std::size_t row = 0; row < rows.Rows(); ++row)
            {
                settings.push_back(means.Setting(row));
            }
        }
        const Table axes = m_axes.Select(settings);
        all.data.columns.insert(all.data.columns.begin() + 1,
                                axes.columns.begin(),
                                axes.columns.end());
        for (const Column& axis : axes.columns)
        {
            headings.push_back({axis.name});
        }
        headings.insert(headings.end(),
                        {{"Model"},
                         {"Runs", Style::Count},
                         {"Mean", Style::Measure},
                         {"From", Style::Measure},
                         {"To", Style::Measure},
                         {"Censored runs", Style::Count}});
        return Tabulate(std::move(all), headings);
    }

  private:
    static std::string Label(const Outcome& outcome)
    {
        return fmt::format("{} ({})", outcome.title, outcome.unit);
    }

    bool IsComplete(const Means& means) const
    {
        return means.IsComplete(m_settings, m_seeds);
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
ComposeSweep(const StoredResults& results, Detail detail)
{
    const SweepDescription sweep(results);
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
    if (detail == Detail::Brief)
    {
        document.Add(sweep.Summary(results));
        return document;
    }
    document.Add(sweep.Lifetime(results));
    document.Add(sweep.Summary(results));
    sweep.AddAxes(document);
    Section section{"Means"};
    section.Add(sweep.AllMeans());
    document.Add(std::move(section));
    return document;
}

} // namespace ns3::wsn::doc
