// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_OWN_FILES_H
#define WSN_OWN_FILES_H

#include <filesystem>

namespace ns3::wsn
{

/// The file that this library was loaded from, whichever program uses it.
std::filesystem::path LibraryFile();

/// The file of the running program.
std::filesystem::path ProgramFile();

/// A folder of data that comes with the library: the installed one, or else the checkout's.
std::filesystem::path DataFolder(const char* name);

} // namespace ns3::wsn

#endif // WSN_OWN_FILES_H
