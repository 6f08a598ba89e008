// SPDX-License-Identifier: GPL-2.0-or-later

#include "helper/scenario/positions.h"

#include "test/fuzz/fuzz.h"

namespace ns3::wsn::fuzz
{

void
Try(std::string_view input)
{
    Notes notes;
    ReadPositions(Write("a.txt", input), notes);
}

} // namespace ns3::wsn::fuzz
