// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_COMPARISON_H
#define WSN_COMPARISON_H

#include "jobs/job-output.h"
#include "jobs/run/run-summary.h"
#include "results/result-store.h"

#include "ns3/wsn-scenario.h"

namespace ns3::wsn
{

/// Runs the seed clean, attacked, and defended by a watchdog and by an oracle. These arms keep the
/// scenario's timing, and count the same sensors as honest. Stores them beside `defended`, the
/// outcome of the scenario itself, and returns the same as JSON.
Json Compare(const Scenario& scenario,
             const RunSummary& defended,
             uint32_t warmupRounds,
             ResultStore& store);

/// Runs the defence again with lower and higher thresholds of evidence, and stores those beside
/// `defended`. A `model` takes the place of the detector's training.
void CompareThresholds(const Scenario& scenario,
                       const RunSummary& defended,
                       const std::optional<Pipeline>& model,
                       uint32_t warmupRounds,
                       ResultStore& store);

} // namespace ns3::wsn

#endif // WSN_COMPARISON_H
