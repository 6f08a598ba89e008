// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LEDGER_H
#define WSN_LEDGER_H

#include "ns3/wsn-frame.h"

namespace ns3::wsn
{

/// What became of the readings. Each entry is counted on its own: none is derived from the others.
struct Ledger
{
    Readings sensed;
    Readings delivered;
    std::array<Readings, LOSS_CAUSE_NAMES.size()> lost; ///< by LossCause
    Readings pending;                                   ///< held by a node, queued or on the air
    double delayS{0}; ///< from sensing to arrival, summed over the honest readings delivered

    // Data packets, without an attacker's bogus ones.
    uint64_t packetsOffered{0}; ///< that sensors originated; a head's own share of a frame is one
    uint64_t packetsToSink{0};  ///< that arrived at a base station, fused or not
    uint64_t hopsToSink{0};     ///< that those took, from the sensor that sent them there

    uint64_t framesSent{0}; ///< of all kinds

    void Lose(const Readings& readings, LossCause cause)
    {
        lost[static_cast<std::size_t>(cause)] += readings;
    }

    Readings AllLost() const
    {
        Readings all;
        for (const Readings& readings : lost)
        {
            all += readings;
        }
        return all;
    }

    /// The share of honest nodes' readings that reached the base station; NaN if there are none.
    double DeliveryRatio() const
    {
        return static_cast<double>(delivered.honest) / static_cast<double>(sensed.honest);
    }
};

} // namespace ns3::wsn

#endif // WSN_LEDGER_H
