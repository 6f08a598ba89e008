// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_COMMAND_H
#define WSN_COMMAND_H

#include "jobs/job-output.h"

#include <stdexcept>

namespace ns3::wsn::cli
{

/// What the parser has to say in place of a job: the help, the version, or a fault in the words.
struct Usage : std::runtime_error
{
    Usage(const std::string& text, bool wasAsked)
        : std::runtime_error(text),
          asked(wasAsked)
    {
    }

    bool asked; ///< by `--help` or `--version`
};

/// One command line. It prints nothing, so that both fronts can run it.
struct Command
{
    std::vector<std::string> program; ///< the words that start the front
    std::vector<std::string> words;   ///< all that follow those
    std::string
        stored{}; ///< what results hold in place of the words, if those could not repeat the job
    bool wantsJson{false}; ///< known once Run has parsed the words

    /// Runs the job that the words describe, or throws a Usage.
    JobOutput Run(Notes& notes);
};

} // namespace ns3::wsn::cli

#endif // WSN_COMMAND_H
