// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/resample-job.h"

#include "datasets/formats/formats.h"
#include "datasets/layouts/labels.h"

#include "ns3/wsn-features.h"
#include "ns3/wsn-output.h"
#include "ns3/wsn-table-io.h"
#include "ns3/wsn-training-set.h"

#include <algorithm>

namespace ns3::wsn
{

ResampleJob::Outcome
ResampleJob::Run(Notes& notes) const
{
    FormatOfExtension(out);
    PendingFile file(out, force, data.paths);
    const Table rows = ReadTrainingRows(data, options.context, notes);
    const Table resampled = ResampleTable(rows, options, notes);
    WriteTable(resampled, file.Path());
    file.Commit();
    const std::vector<double>& marks = resampled.Get(SYNTHETIC_COLUMN).values;
    return {rows.Rows(),
            resampled.Rows(),
            static_cast<std::size_t>(std::count(marks.begin(), marks.end(), 1)),
            CountClassRows(LabelsOf(resampled))};
}

} // namespace ns3::wsn
