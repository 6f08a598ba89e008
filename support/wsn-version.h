// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_VERSION_H
#define WSN_VERSION_H

namespace ns3::wsn
{

inline constexpr const char* VERSION = "0.2.0";

} // namespace ns3::wsn

#endif // WSN_VERSION_H
