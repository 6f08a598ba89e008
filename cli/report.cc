// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/report.h"

#include "results/report/report-page.h"
#include "support/job-folder.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ns3::wsn::cli
{
namespace
{

std::string
DescribeReport(const std::filesystem::path& folder)
{
    return fmt::format("Open {} to see the results.\n", (folder / REPORT_FILE).string());
}

class ReportVerb : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        arguments.Required("DIR", m_folder, "A folder with results.sqlite");
        arguments.Force(m_force);
    }

    void Run(Json& json, std::string& text, Notes& notes) override
    {
        WriteReport(m_folder, m_force, notes);
        json["out"] = m_folder;
        text = DescribeReport(m_folder);
    }

  private:
    std::string m_folder;
    bool m_force{false};
};

const RegisterVerb<ReportVerb> g_report("report",
                                        "Draw a job's page and figures again, from its results",
                                        "report wsn-ids-out/demo-1");

} // namespace

void
ReportArguments::Declare(Arguments& arguments)
{
    arguments.Flag("--no-report", m_unwanted, "Leave out report.html and its figures");
}

bool
ReportArguments::IsWanted() const
{
    return !m_unwanted;
}

std::string
ReportArguments::Write(const std::filesystem::path& folder, Notes& notes) const
{
    return IsWanted() && AddReport(folder, notes) ? DescribeReport(folder) : "";
}

} // namespace ns3::wsn::cli
