// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CAMPAIGN_REHEARSAL_H
#define WSN_CAMPAIGN_REHEARSAL_H

#include "jobs/campaign/campaign.h"

// What a sweep checks before it simulates.

namespace ns3::wsn
{

/// Assembles each recipe's network. Throws if a run's records, or the merged ones, would not fit
/// in a file. Notes the forecasts of the first few settings that have any.
void SurveySettings(const Campaign& campaign, Notes& notes);

/// Assembles a run's network and detectors, which finds what reading its scenario cannot.
void Rehearse(const Campaign& campaign, const Campaign::Run& run);

} // namespace ns3::wsn

#endif // WSN_CAMPAIGN_REHEARSAL_H
