// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/train-job.h"

#include "datasets/layouts/labels.h"

#include "ns3/wsn-output.h"

namespace ns3::wsn
{

TrainJob::Outcome
TrainJob::Run(Notes& notes) const
{
    if (search)
    {
        search->Validate();
    }
    PendingFile file(out, force, data.paths);
    const Table rows = ReadTrainingRows(data, options.context, notes);
    const auto found = search ? std::optional(search->Run(rows, options, notes)) : std::nullopt;
    const Pipeline pipeline = found ? found->pipeline : Pipeline::Fit(rows, options, notes);
    pipeline.Save(file.Path());
    file.Commit();
    return {pipeline,
            rows.Rows(),
            CountClassRows(LabelsFor(pipeline.Options().task, LabelsOf(rows))),
            found};
}

} // namespace ns3::wsn
