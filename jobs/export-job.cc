// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/export/c-export.h"
#include "ids/models/neural/network-classifier.h"
#include "ids/preprocess/encoder.h"
#include "jobs/model-jobs.h"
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

Json
CategoriesJson(const Encoder& encoder)
{
    Json json = Json::object();
    for (std::size_t i = 0; i < encoder.Features().size(); ++i)
    {
        if (!encoder.RuleOf(i))
        {
            json[encoder.Features()[i]] = encoder.CategoriesOf(i);
        }
    }
    return json;
}

} // namespace

JobOutput
ExportJob::Run(Notes& notes) const
{
    if (out.extension() != ".c" && out.extension() != ".h5")
    {
        throw Error(fmt::format("{}: the output is C source, or a network's model in 8 bits. Give "
                                "it a name that ends in .c or .h5.",
                                out.string()));
    }
    PendingFile file(out, force, {model});
    const Pipeline pipeline = Pipeline::Load(model);
    const CExport exported = ExportNamed(pipeline, model);
    const auto* network = dynamic_cast<const NetworkClassifier*>(&pipeline.GetClassifier());
    if (out.extension() == ".c")
    {
        WriteText(out, exported.source);
        if (network != nullptr && !network->IsQuantised())
        {
            notes.push_back(fmt::format(
                "The C file has the network in 8 bits, and {0} has it in 32. For a model that "
                "gives the sensor's verdict on every row, export {0} to a name that ends in .h5.",
                model.string()));
        }
    }
    else if (network != nullptr)
    {
        Pipeline::LoadIn8Bits(model).Save(file.Path());
        file.Commit();
    }
    else
    {
        throw Error(fmt::format("{} is made of trees, so it gives the sensor's verdicts as it is. "
                                "Give --out a name that ends in .c.",
                                model.string()));
    }
    if (out.extension() == ".c" && pipeline.Options().DerivesFeatures())
    {
        notes.emplace_back("The model was trained with context features, which need a whole "
                           "round's records and each head's history. The C file takes them as "
                           "inputs, and does not derive them. For a sensor that sees only its own "
                           "counters, train without context.");
    }

    const Footprint& footprint = exported.footprint;
    doc::Section summary{"An export"};
    summary.Say(
        fmt::format("Exported {}, with {} features and {} classes. On a Cortex-M it takes at most:",
                    pipeline.Options().model,
                    pipeline.Features().size(),
                    pipeline.Classes().size()));
    summary.Add(
        doc::Tabulate("",
                      {},
                      {{"Flash", fmt::format("{} bytes", footprint.flashBytes)},
                       {"RAM, all on the stack", fmt::format("{} bytes", footprint.stackBytes)}}));
    summary.Say("Wrote " + out.string());
    return JobOutput({{"model", pipeline.Options().model},
                      {"features", pipeline.Features()},
                      {"categories", CategoriesJson(pipeline.GetEncoder())},
                      {"classes", pipeline.Classes()},
                      {"table_bytes", footprint.tableBytes},
                      {"flash_bytes", footprint.flashBytes},
                      {"ram_bytes", footprint.stackBytes},
                      {"out", out.string()}},
                     summary);
}

} // namespace ns3::wsn
