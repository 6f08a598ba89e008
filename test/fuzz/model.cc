// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/export/c-export.h"
#include "ids/provenance/provenance.h"
#include "test/fuzz/hdf5-edits.h"

#include "ns3/wsn-explanation.h"
#include "ns3/wsn-table-io.h"

namespace ns3::wsn::fuzz
{

void
Try(std::string_view input)
{
    static const Table rows = [] {
        Notes notes;
        return ReadTable(Copy("records.h5", "rows.h5"), {}, notes).Select({0, 1});
    }();
    Choices choices(input);
    const std::string name = choices.Among(ClassifierNames());
    const bool explain = choices.Below(8) == 0;
    Hdf5Editor(Copy("models/" + name + ".h5", "a.h5"), choices).EditAll();
    const Pipeline model = Pipeline::Load("a.h5");
    WhyNotScore(rows, model.GetProvenance(), name);
    model.PredictProbabilities(rows);
    if (explain)
    {
        DescribeVerdict(rows, FindHonestRows(model, rows), Explain(model, rows, {0}, 1), 0, "It");
    }
    ExportToC(model);
}

} // namespace ns3::wsn::fuzz
