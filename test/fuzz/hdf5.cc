// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/fuzz/datasets.h"
#include "test/fuzz/hdf5-edits.h"

namespace ns3::wsn::fuzz
{

void
Try(std::string_view input)
{
    Choices choices(input);
    const ReadOptions options{choices.Among(std::array{"", "", "rank"})};
    Hdf5Editor(Copy("records.h5", "a.h5"), choices).EditAll();
    UseDataset({"a.h5"}, options);
    Notes notes;
    ConvertDataset({"a.h5"}, "out.csv", {options, Layout::WsnDs, true}, notes);
}

} // namespace ns3::wsn::fuzz
