// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_SWEEP_H
#define WSN_REPORT_SWEEP_H

#include "results/report/stored-results.h"

// The parts of a sweep's page.

namespace ns3::wsn::report
{

inline constexpr std::size_t MOST_SERIES = 10;

/// Living sensors against rounds; empty if no sensor died. `axes` has a row for each of the
/// `settings`, and a column for each thing that varies.
Section LifetimeSection(const StoredResults& results, const Table& axes, std::size_t settings);

} // namespace ns3::wsn::report

#endif // WSN_REPORT_SWEEP_H
