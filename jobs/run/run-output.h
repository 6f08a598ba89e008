// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RUN_OUTPUT_H
#define WSN_RUN_OUTPUT_H

#include "jobs/job-output.h"

#include "ns3/wsn-run-job.h"

namespace ns3::wsn
{

/// Runs the job for a front. The destination takes the place of the job's `out` and `force`, and
/// its scenario may be the name of a shipped one.
JobOutput RunForOutput(RunJob job, const Destination& destination, Notes& notes);

} // namespace ns3::wsn

#endif // WSN_RUN_OUTPUT_H
