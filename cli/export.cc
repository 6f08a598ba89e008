// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/terminal.h"
#include "cli/verb.h"
#include "jobs/export-job.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ns3::wsn::cli
{
namespace
{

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

class ExportVerb : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        arguments.Required("MODEL", m_model, "A tree, forest or boosted model that 'train' wrote");
        arguments.Required("--out", m_out, "The C file to write");
        arguments.Force(m_force);
    }

    void Run(Json& json, std::string& text, Notes& notes) override
    {
        const auto [pipeline, footprint] = ExportJob{m_model, m_out, m_force}.Run(notes);

        json = {{"model", pipeline.Options().model},
                {"features", pipeline.Features()},
                {"categories", CategoriesJson(pipeline.GetEncoder())},
                {"classes", pipeline.Classes()},
                {"table_bytes", footprint.tableBytes},
                {"flash_bytes", footprint.flashBytes},
                {"ram_bytes", footprint.stackBytes},
                {"out", m_out}};
        text = fmt::format(
            "Exported {}, with {} features and {} classes. On a Cortex-M it takes at most:\n{}"
            "Wrote {}\n",
            pipeline.Options().model,
            pipeline.Features().size(),
            pipeline.Classes().size(),
            AlignColumns(
                {{"Flash", fmt::format("{} bytes", footprint.flashBytes)},
                 {"RAM, all on the stack", fmt::format("{} bytes", footprint.stackBytes)}}),
            m_out);
    }

  private:
    std::string m_model;
    std::string m_out;
    bool m_force{false};
};

const RegisterVerb<ExportVerb> g_export("export",
                                        "Write a saved detector as C, for a sensor node",
                                        "export model.h5 --out detector.c");

} // namespace
} // namespace ns3::wsn::cli
