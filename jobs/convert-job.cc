// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/convert-job.h"

#include <fmt/format.h>

namespace ns3::wsn
{

JobOutput
ConvertJob::Run(Notes& notes) const
{
    const std::size_t rows = ConvertDataset(data, out, options, notes).Rows();
    doc::Section summary{"A conversion"};
    summary.Say(fmt::format("Wrote {} rows to {}", rows, out.string()));
    return JobOutput({{"rows", rows}, {"out", out.string()}}, summary);
}

} // namespace ns3::wsn
