// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/gnuplot/gnuplot.h"
#include "support/child-program.h"

namespace ns3::wsn::doc
{

std::string
RunGnuplot(const std::filesystem::path& folder, const std::vector<std::string>& scripts)
{
    const std::filesystem::path program = FindProgram("gnuplot");
    if (program.empty())
    {
        return "gnuplot is not on PATH (Debian's package is gnuplot-nox)";
    }
    // A user's ~/.gnuplot must not change the page.
    std::vector<std::string> arguments{"--default-settings"};
    arguments.insert(arguments.end(), scripts.begin(), scripts.end());
    const ChildProgram::Ending ending = ChildProgram{program, arguments, folder}.Run();
    const std::string cause = ending.lastError.empty() ? "it was stopped" : ending.lastError;
    return ending.succeeded ? "" : "gnuplot failed: " + cause;
}

} // namespace ns3::wsn::doc
