// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/terminal.h"
#include "support/own-files.h"
#include "support/signal-cleanup.h"

#include <malloc.h>

#include <cstdio>
#include <cstdlib>

int
main(int argc, char** argv)
{
    using namespace ns3::wsn;
    // zlib takes and frees its tables for every chunk of a file. At glibc's first thresholds, each
    // time costs the kernel more than the packing. These are the values that they can grow to.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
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
