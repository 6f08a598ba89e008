// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/learning.h"
#include "jobs/resample-job.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ns3::wsn::cli
{
namespace
{

class ResampleVerb : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        m_data.Declare(arguments,
                       "FILES",
                       "IN... OUT: labelled rows in one or more files, then the result, in the "
                       "format that its extension names");
        m_data.DeclareRoles(arguments);
        m_preparation.Declare(arguments);
        arguments.Force(m_force);
    }

    void Run(Json& json, std::string& text, Notes& notes) override
    {
        DataSource data = m_data.Source();
        const std::string out = TakeOutput(data.paths);
        const ResampleJob::Outcome outcome =
            ResampleJob{data, m_preparation.Options(), out, m_force}.Run(notes);

        json = {{"rows", outcome.rows},
                {"labels", ClassRowsJson(outcome.classRows)},
                {"rows_read", outcome.rowsRead},
                {"synthetic_rows", outcome.syntheticRows},
                {"out", out}};
        text = fmt::format("{} rows became {}, of which {} are synthetic:\n{}Wrote {}\n",
                           outcome.rowsRead,
                           outcome.rows,
                           outcome.syntheticRows,
                           ClassRowsTable(outcome.classRows),
                           out);
    }

  private:
    DataArguments m_data;
    PreparationArguments m_preparation;
    bool m_force{false};
};

const RegisterVerb<ResampleVerb> g_resample("resample",
                                            "Balance the classes of a file with SMOTETomek",
                                            "resample WSN-DS.csv balanced.csv");

} // namespace
} // namespace ns3::wsn::cli
