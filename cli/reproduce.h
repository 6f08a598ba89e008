// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CLI_REPRODUCE_H
#define WSN_CLI_REPRODUCE_H

#include "cli/verb.h"
#include "jobs/reproduce/dcnn-sa-job.h"
#include "jobs/reproduce/mlstl-job.h"

namespace ns3::wsn::cli
{

/// Each adds its paper's tables to the JSON object, and returns them as text.
std::string Present(const mlstl::Job& job, const mlstl::Job::Outcome& outcome, Json& json);
std::string Present(const dcnnsa::Job& job, const dcnnsa::Job::Outcome& outcome, Json& json);

} // namespace ns3::wsn::cli

#endif // WSN_CLI_REPRODUCE_H
