// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_COMPAT_H
#define WSN_COMPAT_H

// Every difference between the supported versions of ns-3.

#include "ns3/application.h"
#include "ns3/device-energy-model.h"
#include "ns3/energy-source.h"
#include "ns3/enum.h"
#include "ns3/vector.h"

/// ns-3.42 moved the energy classes here. Declaring it keeps the directive below valid before that.
namespace ns3::energy
{
}

namespace ns3::wsn
{

using namespace ::ns3::energy;

/// ns-3's own distances differ in their last bit between versions; this is the same in all.
inline double
DistanceSquaredM2(const Vector& a, const Vector& b)
{
    const double x = a.x - b.x;
    const double y = a.y - b.y;
    const double z = a.z - b.z;
    return x * x + y * y + z * z;
}

namespace compat
{

/// Only newer versions of ns-3 give an Application this method. Here it can be overridden in all.
class Application : public ns3::Application
{
  public:
    /// Fixes its random streams, and returns how many they are.
    virtual int64_t AssignStreams(int64_t /*stream*/)
    {
        return 0;
    }
};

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
