// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LIES_H
#define WSN_LIES_H

#include "ns3/wsn-leach-sensor.h"

#include "ns3/random-variable-stream.h"

namespace ns3::wsn
{

/// Puts into a report the counters that an honest sensor in the liar's place would have had.
void PassAsHonest(Report& report, const LeachSensor& liar);

/**
 * Makes a report accuse honest heads: all of flooding, and one of forging its schedule. Liars know
 * each other. In odd rounds each accuses its own head; in even rounds all claim to be members of
 * one head, and so may outnumber its true members. What a liar says of itself fits the cluster that
 * it names. False if there was no honest head to accuse.
 */
bool FrameHonestHeads(Report& report, const LeachSensor& liar, UniformRandomVariable& random);

/// The same for its routing: it has passed on all that it took, to its best parent, and has had
/// every version from there.
void PassAsHonest(RoutingReport& report, const LeachSensor& liar);

/// Makes a report say that honest neighbours keep what they take. False if it lists none.
bool FrameHonestRelays(RoutingReport& report, const LeachSensor& liar);

} // namespace ns3::wsn

#endif // WSN_LIES_H
