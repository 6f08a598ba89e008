// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RUN_TEXT_H
#define WSN_RUN_TEXT_H

#include "ns3/wsn-run-job.h"

namespace ns3::wsn::cli
{

/// A run's summary, for the terminal.
std::string DescribeRun(const RunJob::Outcome& outcome);

} // namespace ns3::wsn::cli

#endif // WSN_RUN_TEXT_H
