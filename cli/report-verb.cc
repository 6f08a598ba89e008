// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/verb.h"

namespace ns3::wsn::cli
{
namespace
{

class PageVerb : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        arguments.RequiredPath("DIR", m_folder, "A folder with results.sqlite");
        arguments.Force(m_force);
    }

    JobOutput Run(Notes& notes) override
    {
        return JobOutput::Redraw(m_folder, m_force, notes);
    }

  private:
    std::filesystem::path m_folder;
    bool m_force{false};
};

const RegisterVerb<PageVerb> g_report("report",
                                      "Draw a job's page and figures again, from its results",
                                      "report wsn-ids-out/demo-1");

} // namespace
} // namespace ns3::wsn::cli
