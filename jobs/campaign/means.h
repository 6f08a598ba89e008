// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CAMPAIGN_MEANS_H
#define WSN_CAMPAIGN_MEANS_H

#include "jobs/campaign/sweep-job.h"

#include <SQLiteCpp/Database.h>

namespace ns3::wsn
{

/// Makes the table `means` from the merged `runs`, `run_scores` and `run_class_scores`. Returns
/// those of the network, and those of the detectors on their live rounds. Also makes
/// `alive_means`, the living sensors round by round, from `rounds`.
std::vector<SweepJob::Mean> StoreMeans(SQLite::Database& database);

} // namespace ns3::wsn

#endif // WSN_CAMPAIGN_MEANS_H
