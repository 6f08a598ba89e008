// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FIND_APPLICATION_H
#define WSN_FIND_APPLICATION_H

#include "ns3/application.h"
#include "ns3/node.h"

namespace ns3::wsn
{

/// A node's first application of that type; null if it has none.
template <typename T>
Ptr<T>
FindApplication(Ptr<Node> node)
{
    for (uint32_t i = 0; i < node->GetNApplications(); ++i)
    {
        if (Ptr<T> application = DynamicCast<T>(node->GetApplication(i)))
        {
            return application;
        }
    }
    return nullptr;
}

} // namespace ns3::wsn

#endif // WSN_FIND_APPLICATION_H
