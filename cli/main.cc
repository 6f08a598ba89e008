// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/terminal.h"
#include "support/own-files.h"
#include "support/signal-cleanup.h"

#include <cstdio>
#include <cstdlib>

int
main(int argc, char** argv)
{
    using namespace ns3::wsn;
    try
    {
        CleanUpOnSignals();
        return cli::RunInTerminal({{ProgramFile().string()}, {argv + 1, argv + argc}});
    }
    catch (const std::exception& exception)
    {
        std::fprintf(stderr, "wsn-ids: %s\n", exception.what());
        return EXIT_FAILURE;
    }
}
