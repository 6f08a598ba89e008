// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TERMINAL_H
#define WSN_TERMINAL_H

#include <functional>

namespace ns3::wsn::cli
{

/// Draws the library's progress on standard error, if that is a terminal. `onStart` is called
/// before each long piece of work.
void ShowProgress(const std::function<void()>& onStart);

} // namespace ns3::wsn::cli

#endif // WSN_TERMINAL_H
