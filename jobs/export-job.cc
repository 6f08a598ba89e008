// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/export-job.h"

#include "support/text-file.h"

#include "ns3/wsn-output.h"

#include <fmt/format.h>

namespace ns3::wsn
{
namespace
{

CExport
ExportNamed(const Pipeline& pipeline, const std::filesystem::path& path)
{
    try
    {
        return ExportToC(pipeline);
    }
    catch (const Error& error)
    {
        throw Error(fmt::format("{}: {}", path.string(), error.what()), error.GetKind());
    }
}

} // namespace

ExportJob::Outcome
ExportJob::Run(Notes& notes) const
{
    if (out.extension() != ".c")
    {
        throw Error(fmt::format("{}: the output is C source. Give it a name that ends in .c.",
                                out.string()));
    }
    const PendingFile trial(out, force, {model});
    const Pipeline pipeline = Pipeline::Load(model);
    const CExport exported = ExportNamed(pipeline, model);
    WriteText(out, exported.source);
    if (pipeline.Options().context)
    {
        notes.emplace_back("The model was trained with context features, which need a whole "
                           "round's records and each head's history. The C file takes them as "
                           "inputs, and does not derive them. For a sensor that sees only its own "
                           "counters, train without context.");
    }
    return {pipeline, exported.footprint};
}

} // namespace ns3::wsn
