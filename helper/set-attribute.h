// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SET_ATTRIBUTE_H
#define WSN_SET_ATTRIBUTE_H

#include "ns3/object-factory.h"

#include <vector>

namespace ns3::wsn
{

/// Sets the attribute on the first factory whose type has it. If none has, it throws, naming
/// `what`.
void SetOnAny(const std::vector<ObjectFactory*>& factories,
              const std::string& name,
              const AttributeValue& value,
              const std::string& what);

} // namespace ns3::wsn

#endif // WSN_SET_ATTRIBUTE_H
