// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_FORMATS_H
#define WSN_DATASETS_FORMATS_H

#include "ns3/wsn-table-io.h"

namespace ns3::wsn
{

enum class Format
{
    Csv, ///< of a file to read: any text, packed or not
    GzippedCsv,
    Hdf5,
    Sqlite,
};

bool IsText(Format format);

/// Throws if the file is missing, or is a folder.
void RequireReadable(const std::filesystem::path& path);
/// For a file to write. Throws if the extension names none.
Format FormatOfExtension(const std::filesystem::path& path);
/// For a file to read, since downloads are often unpacked or renamed on the way. Throws if it is
/// missing, or of a kind that users take for a table and that is none.
Format FormatOfContent(const std::filesystem::path& path);

/// `kind` is such as "a workbook".
[[noreturn]] void RefuseAsForPython(const std::filesystem::path& path, const char* kind);

/// "native" or "wsn-ds", in any case.
Layout ParseLayout(const std::string& name);

/// How messages name those files together.
std::string NameOfFiles(const Paths& paths);

} // namespace ns3::wsn

#endif // WSN_DATASETS_FORMATS_H
