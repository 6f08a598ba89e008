// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/fuzz/datasets.h"
#include "test/fuzz/hdf5-edits.h"
#include "test/fuzz/sqlite-edits.h"

#include "ns3/wsn-hdf5.h"

namespace ns3::wsn::fuzz
{

/// Edits a table as another program would save it. The target `csv` covers ARFF and archives.
void
Try(std::string_view input)
{
    Choices choices(input);
    const fs::path path = "foreign";
    fs::remove(path);
    if (choices.Below(2) == 0)
    {
        const bool isPair = choices.Below(2) == 0;
        Hdf5Group file = Hdf5Group::CreateFile(path);
        file.Write<double>(isPair ? "X" : "rate", {0.5, 2, 1});
        file.Write<std::string>(isPair ? "y" : "label", {"normal", "dos", "normal"});
        file.Close();
        Hdf5Editor(path, choices).EditAll();
    }
    else
    {
        SQLite::Database(path.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
            .exec("CREATE TABLE flows (rate, proto, label); "
                  "INSERT INTO flows VALUES (0.5, 'tcp', 'normal'), (2, 'udp', 'dos')");
        EditSqlite(path, choices);
    }
    UseDataset({path}, {});
}

} // namespace ns3::wsn::fuzz
