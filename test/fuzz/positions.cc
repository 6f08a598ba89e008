// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/fuzz/fuzz.h"

#include "ns3/wsn-positions.h"

namespace ns3::wsn::fuzz
{

void
Try(std::string_view input)
{
    Notes notes;
    ReadPositions(Write("a.txt", input), notes);
}

} // namespace ns3::wsn::fuzz
