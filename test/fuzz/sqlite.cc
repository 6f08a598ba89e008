// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/fuzz/datasets.h"
#include "test/fuzz/sqlite-edits.h"

namespace ns3::wsn::fuzz
{

void
Try(std::string_view input)
{
    Choices choices(input);
    const bool convert = choices.Below(4) == 0;
    EditSqlite(Copy("records.sqlite", "a.sqlite"), choices);
    UseDataset({"a.sqlite"}, {});
    if (convert)
    {
        Notes notes;
        ConvertDataset({"a.sqlite"}, "out.h5", {{}, Layout::Native, true}, notes);
    }
}

} // namespace ns3::wsn::fuzz
