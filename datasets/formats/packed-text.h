// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_PACKED_TEXT_H
#define WSN_DATASETS_PACKED_TEXT_H

#include <filesystem>
#include <istream>
#include <memory>
#include <string>

namespace ns3::wsn
{

/// The text of a table in a file that is plain, compressed, or an archive.
struct PackedText
{
    enum class Packing
    {
        None,
        Gzip,
        Other,
    };

    /// Throws if the file is a workbook, or an archive without exactly one table.
    static PackedText In(const std::filesystem::path& path);

    /// The stream goes bad where the file is truncated or damaged.
    std::unique_ptr<std::istream> Open() const;
    /// The first 64 KiB.
    std::string Head() const;
    /// Throws if the stream went bad.
    void RequireIntact(const std::istream& stream) const;
    /// Every reader calls it once. Throws unless the checksums of a gzip file hold.
    void RequireChecksums() const;

    std::filesystem::path path;
    Packing packing{Packing::None};
    std::size_t entry{0}; ///< its place in the archive
    std::string name{};   ///< of that entry, if it was chosen among several
};

} // namespace ns3::wsn

#endif // WSN_DATASETS_PACKED_TEXT_H
