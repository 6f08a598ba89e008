// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-export-job.h"

#include "ns3/wsn-output.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <fstream>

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
    PendingFile file(out, force, {model});
    const Pipeline pipeline = Pipeline::Load(model);
    const CExport exported = ExportNamed(pipeline, model);

    std::ofstream stream(file.Path());
    stream << exported.source;
    stream.close();
    if (!stream)
    {
        throw Error(fmt::format("cannot write {}: {}.", out.string(), std::strerror(errno)),
                    Error::Kind::Failure);
    }
    file.Commit();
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
