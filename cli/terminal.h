// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TERMINAL_H
#define WSN_TERMINAL_H

#include <functional>
#include <string>
#include <vector>

namespace ns3::wsn::cli
{

/// Draws the library's progress on standard error, if that is a terminal. `onStart` is called
/// before each long piece of work.
void ShowProgress(const std::function<void()>& onStart);

/// From now on, Ctrl-C and its like remove half-written outputs before the program dies.
/// Call it before any thread starts.
void CleanUpOnSignals();

/// Rows of cells as aligned lines, indented by two: the first column to the left, the rest right.
std::string AlignColumns(const std::vector<std::vector<std::string>>& rows);

/// The same, but all to the left, and the last column is words that wrap at 100 characters.
std::string AlignProse(const std::vector<std::vector<std::string>>& rows);

} // namespace ns3::wsn::cli

#endif // WSN_TERMINAL_H
