// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_POSITIONS_OF_H
#define WSN_POSITIONS_OF_H

#include "ns3/wsn-error.h"

#include "ns3/mobility-model.h"
#include "ns3/node-container.h"

#include <vector>

namespace ns3::wsn
{

inline Ptr<MobilityModel>
MobilityOf(Ptr<Node> node)
{
    const Ptr<MobilityModel> mobility = node->GetObject<MobilityModel>();
    if (!mobility)
    {
        throw Error("a radio needs a node with a position. Install a mobility model first.");
    }
    return mobility;
}

inline std::vector<Vector>
PositionsOf(const NodeContainer& nodes)
{
    std::vector<Vector> positionsM;
    positionsM.reserve(nodes.GetN());
    for (uint32_t i = 0; i < nodes.GetN(); ++i)
    {
        positionsM.push_back(MobilityOf(nodes.Get(i))->GetPosition());
    }
    return positionsM;
}

} // namespace ns3::wsn

#endif // WSN_POSITIONS_OF_H
