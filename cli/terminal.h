// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TERMINAL_H
#define WSN_TERMINAL_H

#include "cli/command.h"

namespace ns3::wsn::cli
{

/// Runs the command, and prints its progress, its notes, and its outcome or its Error. It returns
/// the exit status.
int RunInTerminal(Command command);

} // namespace ns3::wsn::cli

#endif // WSN_TERMINAL_H
