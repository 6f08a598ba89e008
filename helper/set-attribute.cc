// SPDX-License-Identifier: GPL-2.0-or-later

#include "helper/set-attribute.h"

#include "ns3/wsn-error.h"

namespace ns3::wsn
{

void
SetOnAny(const std::vector<ObjectFactory*>& factories,
         const std::string& name,
         const AttributeValue& value,
         const std::string& what)
{
    std::vector<std::string> known;
    for (ObjectFactory* factory : factories)
    {
        for (TypeId type = factory->GetTypeId(); type.HasParent(); type = type.GetParent())
        {
            for (std::size_t i = 0; i < type.GetAttributeN(); ++i)
            {
                if (known.emplace_back(type.GetAttribute(i).name) == name)
                {
                    factory->Set(name, value);
                    return;
                }
            }
        }
    }
    throw Error(DescribeUnknown(what, name, known));
}

} // namespace ns3::wsn
