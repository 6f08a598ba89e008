// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-cleaning.h"

#include "support/choices.h"

#include <array>

namespace ns3::wsn
{
namespace
{

// Constant, since ns-3 reads these names while it registers attributes, before main().
constexpr std::array SCALING_NAMES{"standard", "min-max", "quantile"};

} // namespace

Scaling
ParseScaling(const std::string& name)
{
    return ParseChoice<Scaling>("scaling", name, SCALING_NAMES);
}

std::string
NameOf(Scaling scaling)
{
    return SCALING_NAMES.at(static_cast<std::size_t>(scaling));
}

} // namespace ns3::wsn
