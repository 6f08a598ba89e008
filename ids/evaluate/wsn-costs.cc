// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-costs.h"

#include "support/stopwatch.h"

#include "ns3/wsn-output.h"

namespace ns3::wsn
{

Answers
TimedAnswers(const Pipeline& pipeline, const Table& records)
{
    const Stopwatch watch;
    Matrix probabilities = pipeline.PredictProbabilities(records);
    const double seconds = watch.Seconds();
    return {pipeline.Classes(), std::move(probabilities), seconds};
}

std::size_t
ModelBytes(const Pipeline& pipeline)
{
    // It is never committed, so it replaces nothing and leaves nothing behind.
    const PendingFile file(std::filesystem::temp_directory_path() / "wsn-ids-model.h5", true);
    pipeline.Save(file.Path());
    return std::filesystem::file_size(file.Path());
}

} // namespace ns3::wsn
