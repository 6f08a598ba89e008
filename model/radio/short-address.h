// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SHORT_ADDRESS_H
#define WSN_SHORT_ADDRESS_H

#include "ns3/wsn-frame.h"

#include "ns3/mac16-address.h"

namespace ns3::wsn
{

inline Mac16Address
ToShortAddress(RadioAddress address)
{
    const std::array<uint8_t, 2> bytes{static_cast<uint8_t>(address >> 8),
                                       static_cast<uint8_t>(address)};
    Mac16Address mac;
    mac.CopyFrom(bytes.data());
    return mac;
}

inline RadioAddress
FromShortAddress(const Mac16Address& mac)
{
    std::array<uint8_t, 2> bytes{};
    mac.CopyTo(bytes.data());
    return static_cast<RadioAddress>(bytes[0] << 8 | bytes[1]);
}

} // namespace ns3::wsn

#endif // WSN_SHORT_ADDRESS_H
