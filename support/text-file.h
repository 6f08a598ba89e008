// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TEXT_FILE_H
#define WSN_TEXT_FILE_H

#include "support/durable.h"

#include <string>

namespace ns3::wsn
{

/// Empty if the file cannot be read.
std::string ReadText(const std::filesystem::path& path);

/// The text with a line feed for every line end that editors leave: LF, CR, CRLF or CRCRLF.
std::string WithLineFeeds(std::string text);

/// Replaces the file, whole or not at all.
void WriteText(const std::filesystem::path& path, const std::string& text);
/// Writes a file in a folder that is yet to be committed.
void WritePendingText(const std::filesystem::path& path, const std::string& text);

/// The same for a list of files, one a line.
void WriteFileNames(const std::filesystem::path& path, const FileNames& names);
/// Without those that would lead out of their folder. Empty if the list cannot be read.
FileNames ReadFileNames(const std::filesystem::path& path);

} // namespace ns3::wsn

#endif // WSN_TEXT_FILE_H
