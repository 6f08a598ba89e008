// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CHILD_PROGRAM_H
#define WSN_CHILD_PROGRAM_H

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace ns3::wsn
{

/// The program of that name in the first of `folders` that has it, or else on PATH. Empty if there
/// is none.
std::filesystem::path FindProgram(const char* name,
                                  std::vector<std::filesystem::path> folders = {});

/// Another program, to be run in a ChildProcess, without a shell.
struct ChildProgram
{
    struct Ending
    {
        bool succeeded;
        std::string lastOutput; ///< the last line of standard output that is not blank
        std::string lastError;  ///< the same of standard error
    };

    std::filesystem::path file;
    std::vector<std::string> arguments{};
    std::filesystem::path folder{"."};
    std::optional<int> input{}; ///< the descriptor of its standard input, which is otherwise empty
    bool showsErrors{false};    ///< it writes to our standard error, and `lastError` stays empty
    std::function<void()> onBlankLine{[] {}}; ///< of standard output

    /// Waits for it to end.
    Ending Run() const;
};

} // namespace ns3::wsn

#endif // WSN_CHILD_PROGRAM_H
