// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_COMPARISON_H
#define WSN_COMPARISON_H

#include "jobs/run/run-summary.h"
#include "results/result-store.h"

#include "ns3/wsn-scenario.h"

#include <optional>

namespace ns3::wsn
{

/// One seed clean, attacked, and defended by the detector and by the two yardsticks.
struct Comparison
{
    struct Arm
    {
        std::string name; ///< clean, attacked, defended, watchdog or oracle
        RunSummary summary;
        std::optional<double> windowDelivery{};
        /// (own - attacked) / (clean - attacked) of that. Nothing if the attack costs under 1%.
        std::optional<double> recovery{};

        NamedFigures Figures() const;
    };

    /// The window: rounds 3 to 25 of the attack, counted from when the defence can first see it.
    uint32_t firstRound;
    uint32_t lastRound;
    std::vector<Arm> arms;

    void Store(ResultStore& store) const;
};

/// Runs the other four arms beside `defended`, the outcome of the scenario itself. All keep its
/// timing, and count the same sensors as honest.
Comparison Compare(const Scenario& scenario, const RunSummary& defended, uint32_t warmupRounds);

} // namespace ns3::wsn

#endif // WSN_COMPARISON_H
