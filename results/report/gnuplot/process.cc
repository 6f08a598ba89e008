// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/gnuplot/gnuplot.h"
#include "support/own-files.h"

#include <boost/algorithm/string/trim.hpp>
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/io.hpp>
#include <boost/process/start_dir.hpp>

namespace ns3::wsn::report
{

std::string
RunGnuplot(const std::filesystem::path& folder, const std::vector<std::string>& scripts)
{
    namespace process = boost::process;
    const boost::filesystem::path program = FindProgram("gnuplot").string();
    if (program.empty())
    {
        return "gnuplot is not on PATH (Debian's package is gnuplot-nox)";
    }
    // A user's ~/.gnuplot must not change the page.
    std::vector<std::string> arguments{"--default-settings"};
    arguments.insert(arguments.end(), scripts.begin(), scripts.end());
    process::ipstream errors;
    process::child child(program,
                         process::args(arguments),
                         process::start_dir(folder.string()),
                         (process::std_in < process::null),
                         (process::std_out > process::null),
                         (process::std_err > errors));
    std::string cause = "it was stopped";
    for (std::string line; std::getline(errors, line);)
    {
        boost::trim(line);
        cause = line.empty() ? cause : line;
    }
    child.wait();
    return child.exit_code() == 0 ? "" : "gnuplot failed: " + cause;
}

} // namespace ns3::wsn::report
