// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_JUDGES_H
#define WSN_JUDGES_H

#include "ns3/wsn-detector.h"
#include "ns3/wsn-quarantine.h"

namespace ns3::wsn
{

// Who may send accusations to a Quarantine. Each starts after that many rounds, as a detector does
// after its warm-up.

/// A detector accuses each live sensor that it finds more likely an attacker than not, by the
/// difference between the two chances.
void LetDetectorJudge(Ptr<Detector> detector, Ptr<Quarantine> quarantine);

/// A yardstick: plain thresholds on the reported view, which need no labels.
void LetWatchdogJudge(Ptr<LeachNetwork> network, Ptr<Quarantine> quarantine, uint32_t idleRounds);

/// A yardstick: each attacker is listed for good after the first round in which it is seen to act.
/// No blacklist that rests on evidence can do better.
void LetOracleJudge(Ptr<LeachNetwork> network, Ptr<Quarantine> quarantine, uint32_t idleRounds);

} // namespace ns3::wsn

#endif // WSN_JUDGES_H
