// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SETTING_H
#define WSN_SETTING_H

#include <string>

namespace ns3::wsn
{

/// Something that a user can set, in words for that user. What is not known is empty.
struct Setting
{
    std::string key;
    std::string value; ///< the default, as it would be typed
    std::string takes{};
    std::string help{};
};

} // namespace ns3::wsn

#endif // WSN_SETTING_H
