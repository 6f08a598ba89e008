// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LR_WPAN_COMPAT_H
#define WSN_LR_WPAN_COMPAT_H

// The differences between the versions of lr-wpan. They are apart from wsn-compat.h, so that only
// this folder reads lr-wpan's headers.

#include "ns3/lr-wpan-csmaca.h"
#include "ns3/lr-wpan-mac-header.h"
#include "ns3/lr-wpan-mac.h"
#include "ns3/lr-wpan-net-device.h"
#include "ns3/lr-wpan-phy.h"
#include "ns3/lr-wpan-spectrum-value-helper.h"

#include <type_traits>

/// ns-3.42 moved lr-wpan here, and renamed its enumerations.
namespace ns3::lrwpan
{
}

namespace ns3::wsn
{

using namespace ::ns3::lrwpan;

using PhyState = decltype(IEEE_802_15_4_PHY_TRX_OFF);

/// Older versions take the PHY's attributes by a plain pointer, newer ones by a Ptr.
template <typename Identifier, typename Pointer>
void
SetPhyChannel(LrWpanPhy& phy, void (LrWpanPhy::*set)(Identifier, Pointer), uint8_t channel)
{
    std::remove_reference_t<decltype(*Pointer())> attributes{};
    attributes.phyCurrentChannel = channel;
    (phy.*set)(phyCurrentChannel, Pointer(&attributes));
}

} // namespace ns3::wsn

#endif // WSN_LR_WPAN_COMPAT_H
