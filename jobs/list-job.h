// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LIST_JOB_H
#define WSN_LIST_JOB_H

#include "jobs/job-output.h"

namespace ns3::wsn
{

/// Shows what a user can choose by name, with its settings.
struct ListJob
{
    std::string name{}; ///< a kind, or one of its names, to show in full; empty for an overview

    JobOutput Run(Notes& notes) const;
};

} // namespace ns3::wsn

#endif // WSN_LIST_JOB_H
