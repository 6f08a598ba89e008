// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_SWEEP_H
#define WSN_REPORT_SWEEP_H

#include "results/report/pages.h"
#include "results/run-figures.h"

// The parts of a sweep's document.

namespace ns3::wsn::doc
{

inline constexpr std::size_t MOST_SERIES = 10;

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

/// One outcome's rows of the table `means`.
struct Means
{
    Outcome of;
    Table
        rows; ///< `setting`, `model`, `runs`, `mean`, `low`, `high` and `censored` (NULL for none)

    std::size_t Setting(std::size_t row) const;
    /// With "at least" if it is censored.
    std::string Mean(std::size_t row) const;
    bool IsCensored() const;
    /// The rows with the least and the greatest mean.
    std::pair<std::size_t, std::size_t> Extremes() const;
    bool Varies() const;
    /// Whether every run has the outcome. Otherwise its range would be of the runs that do.
    bool IsComplete(std::size_t settings, std::size_t seeds) const;
    bool HasSeveralModels() const;
};

/// The outcomes that any run has. The runs' own headlines come first, and then the main figures.
std::vector<Means> ReadMeans(const StoredResults& results);

/// The totals, and the main means of every setting with their intervals.
Section SweepSummarySection(const StoredResults& results,
                            const std::vector<Means>& all,
                            std::size_t seeds);

/// Living sensors against rounds; empty if no sensor died. `axes` has a row for each of the
/// `settings`, and a column for each thing that varies.
Section LifetimeSection(const StoredResults& results, const Table& axes, std::size_t settings);

} // namespace ns3::wsn::doc

#endif // WSN_REPORT_SWEEP_H
