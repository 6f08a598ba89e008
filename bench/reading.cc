// SPDX-License-Identifier: GPL-2.0-or-later

// Our side of reading.py: reads one table, and prints the seconds that it took and its rows.

#include "support/stopwatch.h"

#include "ns3/wsn-table-io.h"

#include <iostream>

int
main(int argc, char** argv)
{
    using namespace ns3::wsn;
    if (argc != 2)
    {
        std::cerr << "Give one file to read.\n";
        return 2;
    }
    try
    {
        Notes notes;
        const Stopwatch stopwatch;
        const Table table = ReadTable(argv[1], {}, notes);
        const double seconds = stopwatch.Seconds();
        std::cout << seconds << ' ' << table.Rows() << '\n';
        return 0;
    }
    catch (const std::exception& error)
    {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
