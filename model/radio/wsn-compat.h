// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_COMPAT_H
#define WSN_COMPAT_H

// Every difference between the supported versions of ns-3.

#include "ns3/device-energy-model.h"
#include "ns3/energy-source.h"
#include "ns3/enum.h"

/// ns-3.42 moved the energy classes here. Declaring it keeps the directive below valid before that.
namespace ns3::energy
{
}

namespace ns3::wsn
{

using namespace ::ns3::energy;

namespace compat
{

// ns-3.41 made the enumeration's type a template argument of MakeEnumAccessor.
template <typename Enum, typename Class>
auto
EnumAccessor(Enum Class::*member, int) -> decltype(MakeEnumAccessor<Enum, Enum Class::*>(member))
{
    return MakeEnumAccessor<Enum, Enum Class::*>(member);
}

template <typename Enum, typename Class>
Ptr<const AttributeAccessor>
EnumAccessor(Enum Class::*member, long)
{
    return MakeEnumAccessor(member);
}

} // namespace compat

template <typename Enum, typename Class>
Ptr<const AttributeAccessor>
MakeEnumMemberAccessor(Enum Class::*member)
{
    return compat::EnumAccessor(member, 0);
}

} // namespace ns3::wsn

#endif // WSN_COMPAT_H
