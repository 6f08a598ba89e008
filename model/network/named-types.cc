// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/network/named-types.h"

namespace ns3::wsn
{

std::map<TypeId, const bool*>&
PluginTypes()
{
    static std::map<TypeId, const bool*> types;
    return types;
}

} // namespace ns3::wsn
