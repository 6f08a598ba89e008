// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/fuzz/datasets.h"

namespace ns3::wsn::fuzz
{

/// A form feed starts a second file. Every third length names the label by position.
void
Try(std::string_view input)
{
    const std::size_t cut = input.find('\f');
    Paths paths{Write("a.csv", input.substr(0, cut))};
    if (cut != std::string_view::npos)
    {
        paths.push_back(Write("b.csv", input.substr(cut + 1)));
    }
    UseDataset(paths, {input.size() % 3 == 0 ? "2" : ""});
}

} // namespace ns3::wsn::fuzz
