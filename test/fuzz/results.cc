// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/write-page.h"
#include "test/fuzz/sqlite-edits.h"

namespace ns3::wsn::fuzz
{

void
Try(std::string_view input)
{
    setenv("PATH", "", 1); // gnuplot would take most of the time
    Choices choices(input);
    const fs::path verb =
        choices.Among(std::array{"run", "sweep", "evaluate", "explain", "mlstl", "dcnn-sa"});
    fs::remove_all("out");
    fs::create_directory("out");
    EditSqlite(Copy(verb / "results.sqlite", "out/results.sqlite"), choices);
    Notes notes;
    doc::WritePage("out", true, notes);
}

} // namespace ns3::wsn::fuzz
