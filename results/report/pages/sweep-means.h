// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SWEEP_MEANS_H
#define WSN_SWEEP_MEANS_H

#include "results/report/pages.h"

// A sweep's means as its page reads them.

namespace ns3::wsn::doc
{

inline constexpr std::size_t MOST_SERIES = 10;
inline constexpr const char* SOME_RUNS_LACK = "Some runs lack this outcome, and are left out. ";

/// A figure that a sweep averages, how to word it, and its rows of the table `means`.
struct Outcome
{
    std::string figure;
    std::string title;
    std::string unit;
    Style style;
    bool lessIsBetter;
    std::string label{}; ///< the class, if it is one's own
    bool leads{false};   ///< it is the headline of some run

    /// `setting`, `model`, `runs`, `mean`, `low`, `high` and `censored` (NULL for none).
    Table means{};
    std::size_t least{0}; ///< the row with the least mean
    std::size_t most{0};  ///< the row with the greatest
    bool varies{false};
    bool complete{false}; ///< every run has it

    std::size_t Setting(std::size_t row) const;
    std::string TitleAndUnit() const;
    /// Scores and shares need no unit.
    std::string HeadingText() const;
    /// With "at least" if it is censored.
    std::string MeanOf(std::size_t row) const;
};

struct Sweep
{
    explicit Sweep(const StoredResults& results);

    /// A setting's value on each axis but `except`; if `named`, as "axis = value".
    std::vector<std::string> Describe(std::size_t setting, const Column* except, bool named) const;
    /// What sets a row apart. Beside an axis that shows one setting, the others need no names.
    std::string DescribeRow(const Outcome& outcome,
                            std::size_t row,
                            const Column* beside = nullptr) const;

    Table axes; ///< a row for each setting, and a column for each thing that varies
    std::size_t settings;
    std::size_t runs;
    std::vector<double> runsOf;     ///< [settings]
    std::size_t seeds{0};           ///< the most runs of any setting
    std::vector<std::string> views; ///< in which its detectors were scored
    /// Those that any run has. The campaign's headline comes first, then the runs' own, and then
    /// the main figures.
    std::vector<Outcome> outcomes;
};

/// How many different values it has.
std::size_t CountValues(const Column& column);

} // namespace ns3::wsn::doc

#endif // WSN_SWEEP_MEANS_H
