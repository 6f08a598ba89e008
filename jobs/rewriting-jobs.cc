// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/formats.h"
#include "ids/preprocess/context.h"
#include "ids/training-set.h"
#include "jobs/data-jobs.h"
#include "jobs/json.h"

#include "ns3/wsn-output.h"
#include "ns3/wsn-records.h"

#include <fmt/format.h>

#include <algorithm>

namespace ns3::wsn
{

JobOutput
ConvertJob::Run(Notes& notes) const
{
    ConvertOptions chosen = options;
    if (context)
    {
        if (options.layout != Layout::Native)
        {
            throw Error("the WSN-DS layout has no room for context features. Leave out --layout, "
                        "or --context.");
        }
        chosen.change = [](Table records) { return ContextStage().Apply(std::move(records)); };
    }
    const std::size_t rows = ConvertDataset(data, out, chosen, notes).Rows();
    doc::Section summary{"A conversion"};
    summary.Say(fmt::format("Wrote {} rows to {}", rows, out.string()));
    return JobOutput({{"rows", rows}, {"out", out.string()}}, summary);
}

JobOutput
ResampleJob::Run(Notes& notes) const
{
    if (options.signs == SignUse::Add || options.signs == SignUse::Only)
    {
        throw Error("signs are derived from whole rounds, which a resampled file lacks. Leave out "
                    "--signs, or give it to train, which resamples too.");
    }
    FormatOfExtension(out);
    PendingFile file(out, force, data.paths);
    const Table rows = ReadTrainingRows(data, options, notes);
    const Table resampled = ResampleTable(rows, options, notes);
    WriteTable(resampled, file.Path());
    file.Commit();
    const std::vector<double>& marks = resampled.Get(SYNTHETIC_COLUMN).values;
    const auto synthetic = std::count(marks.begin(), marks.end(), 1);
    const ClassRowCounts labels = CountClassRows(LabelsOf(resampled));
    doc::Section summary{"A resampling"};
    summary.Say(fmt::format("{} rows became {}, of which {} are synthetic:",
                            rows.Rows(),
                            resampled.Rows(),
                            synthetic));
    summary.Add(ClassRowsTable(labels));
    summary.Say("Wrote " + out.string());
    return JobOutput({{"rows", resampled.Rows()},
                      {"labels", ClassRowsJson(labels)},
                      {"rows_read", rows.Rows()},
                      {"synthetic_rows", synthetic},
                      {"options", PipelineOptionsJson(options)},
                      {"out", out.string()}},
                     summary);
}

} // namespace ns3::wsn
