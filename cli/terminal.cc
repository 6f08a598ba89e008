// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/terminal.h"

#include "cli/progress-bar.h"
#include "support/progress.h"

#include <boost/scope_exit.hpp>
#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>

namespace ns3::wsn::cli
{
namespace
{

void
RunAndPrint(Command& command)
{
    // Notes are shown as early as can be, since one may be a reason to stop a long run.
    Notes notes;
    std::size_t shown = 0;
    const auto showNotes = [&] {
        for (; !command.wantsJson && shown < notes.size(); ++shown)
        {
            fmt::print(stderr, "note: {}\n", notes[shown]);
        }
    };
    ProgressBar bar;
    const bool terminal = isatty(STDERR_FILENO) != 0;
    Progress::SetListener([&](const std::string& what, std::size_t done, std::size_t total) {
        if (done == 0)
        {
            showNotes();
        }
        if (const auto line = terminal ? bar.Update(what, done, total) : std::nullopt)
        {
            fmt::print(stderr, "\r\033[K{}", *line);
        }
    });
    BOOST_SCOPE_EXIT_ALL(&)
    {
        Progress::SetListener({});
    };

    const JobOutput output = command.Run(notes);
    showNotes();
    fmt::print("{}", command.wantsJson ? output.JsonText(notes) : output.Text());
    if (std::fflush(stdout) != 0)
    {
        throw Error("cannot write to standard output.", Error::Kind::Failure);
    }
}

} // namespace

int
RunInTerminal(Command command)
{
    try
    {
        RunAndPrint(command);
        return EXIT_SUCCESS;
    }
    catch (const Usage& usage)
    {
        std::fputs(usage.what(), usage.asked ? stdout : stderr);
        return usage.asked ? EXIT_SUCCESS : EXIT_BAD_INPUT;
    }
    catch (const std::bad_alloc&)
    {
        std::fputs("wsn-ids: there is not enough memory. Use fewer rows or nodes, a smaller model, "
                   "or a larger machine.\n",
                   stderr);
        return EXIT_FAILURE;
    }
    catch (const Error& error)
    {
        std::fprintf(stderr, "wsn-ids: %s\n", error.what());
        return ExitStatusOf(error);
    }
}

} // namespace ns3::wsn::cli
