// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RUN_FIGURES_H
#define WSN_RUN_FIGURES_H

#include "results/number-style.h"

#include "ns3/wsn-figures.h"

#include <functional>
#include <optional>

namespace ns3::wsn
{

/// What was measured in one run of a network. Readings are those of honest sensors.
struct RunTotals
{
    uint32_t nodes{0};
    uint32_t attackers{0};
    uint32_t alive{0};
    uint32_t rounds{0};
    std::size_t records{0};
    uint64_t framesSent{0};
    uint64_t packetsOffered{0};
    uint64_t packetsToSink{0};
    uint64_t hopsToSink{0}; ///< summed over those
    uint64_t readingsSensed{0};
    uint64_t readingsDelivered{0};
    double delayS{0}; ///< summed over the delivered readings
    std::optional<uint32_t> firstDeathRound;
    std::optional<uint32_t> halfDeathRound; ///< nothing while more than half live
    std::optional<uint32_t> lastDeathRound; ///< nothing while any sensor lives
    double energySpentJ{0};
    double energyLeftJ{0};
    double honestEnergyJ{0};  ///< what the honest sensors spent
    double defenceEnergyJ{0}; ///< the part of that which went on reports and blacklists

    uint32_t honestIsolated{0};  ///< ever, even briefly
    uint32_t victimsIsolated{0}; ///< those of them whose identity an attacker had used
    uint32_t attackersIsolated{0};
    uint32_t suspendedRounds{0}; ///< in which the quarantine would list nobody
    uint32_t harmful{0};         ///< attackers that acted, other than as heads without members
    uint32_t harmfulIsolated{0};
    /// Kaplan-Meier medians over the harmful attackers, up to their first listing. One that was
    /// never listed is censored at the run's end. Nothing if too few were listed.
    std::optional<double> roundsToDetection; ///< 1 if listed at the end of its first attack
    std::optional<double> harmfulRoundsToDetection;
    /// Where a median is missing for that reason, it is longer than this.
    std::optional<double> roundsUndetected;
    std::optional<double> harmfulRoundsUndetected;
};

/// One number about a run. An entry in RunFigures() brings a figure that follows from RunTotals to
/// the terminal, JSON, results.sqlite and the page, for a run and for a sweep.
struct RunFigure
{
    /// It gives the figure's type in SQLite, its range, and its format.
    enum class Quantity
    {
        Count,  ///< a whole number from 0, which is always defined
        Round,  ///< a whole number from 1
        Amount, ///< any number from 0
        Share,  ///< from 0 to 1
    };

    /// A run's summary has a line for each topic, in this order.
    enum class Topic
    {
        Size,
        Lifetime,
        Delivery,
        Energy,
        Packets,
        Defence,
    };

    /// Where it appears. Each level includes those before it.
    enum class Prominence
    {
        Stored,   ///< in a run's JSON and results
        Averaged, ///< in a sweep's means
        Shown,    ///< in a run's summary, and in the comparison of its arms
        Plotted,  ///< on a sweep's page
        Main,     ///< in a sweep's summary
    };

    /// By which a sweep names its best setting.
    enum class Better
    {
        More,
        Less,
    };

    const char* name;  ///< in JSON and SQLite
    const char* title; ///< its meaning, as a heading
    const char* unit;
    Quantity quantity;
    Topic topic;
    Prominence prominence;
    /// For a run's summary, with {} for the value, or {0} beside the numbers {attackers} and
    /// {honest}. Empty to leave it out there.
    const char* phrase;
    std::function<std::optional<double>(const RunTotals& run)> compute;
    /// It cannot exceed the sum of these figures of the same run.
    std::vector<std::string> ceiling{};
    /// For the time until an event: the figure that says how long a run without the event waited.
    const char* censoringTime{""};
    Better better{Better::More};

    Style GetStyle() const;
    /// The values that it can take in a run with those figures.
    ValueRange Range(const NamedFigures& run) const;
};

std::string NameOf(RunFigure::Topic topic);

/// In the order of the columns of the table `runs`.
const std::vector<RunFigure>& RunFigures();

/// Null if a run has no figure of that name.
const RunFigure* FindRunFigure(const std::string& name);

/// Those of at least that prominence, topic by topic.
std::vector<RunFigure> RunFiguresByTopic(RunFigure::Prominence least);

NamedFigures ComputeRunFigures(const RunTotals& run);

} // namespace ns3::wsn

#endif // WSN_RUN_FIGURES_H
