// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NAMED_TYPES_H
#define WSN_NAMED_TYPES_H

#include "ns3/wsn-error.h"

#include "ns3/object-factory.h"

#include <map>

namespace ns3::wsn
{

/// The types of plug-ins, each with whether its plug-in is now in use. ns-3 cannot forget a type.
std::map<TypeId, const bool*>& PluginTypes();

/// Every registered subclass of `Base` that can be made, by what `nameOf` gives for one of them.
template <typename Base>
std::map<std::string, TypeId>
FindTypesByName(std::string (Base::*nameOf)() const)
{
    std::map<std::string, TypeId> types;
    for (uint16_t i = 0; i < TypeId::GetRegisteredN(); ++i)
    {
        const TypeId type = TypeId::GetRegistered(i);
        const auto plugin = PluginTypes().find(type);
        const bool ofPlugin = plugin != PluginTypes().end();
        if (type.HasConstructor() && type.IsChildOf(Base::GetTypeId()) &&
            (!ofPlugin || *plugin->second))
        {
            ObjectFactory factory;
            factory.SetTypeId(type);
            const Ptr<Base> made = factory.Create<Base>();
            const auto [entry, isNew] = types.emplace((PeekPointer(made)->*nameOf)(), type);
            if (!isNew && ofPlugin)
            {
                throw Error(entry->second.GetName() + " and " + type.GetName() +
                            " are both named '" + entry->first + "'. Give your own another name.");
            }
        }
    }
    return types;
}

} // namespace ns3::wsn

#endif // WSN_NAMED_TYPES_H
