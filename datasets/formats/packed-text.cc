// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/packed-text.h"

#include "datasets/formats/formats.h"
#include "datasets/table/names.h"

#include "ns3/wsn-error.h"

#include <archive.h>
#include <archive_entry.h>
#include <boost/iostreams/device/file_descriptor.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filtering_stream.hpp>
#include <boost/iostreams/stream.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <clocale>
#include <limits>
#include <regex>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;
namespace io = boost::iostreams;

constexpr std::streamsize PACKED_BLOCK_BYTES = 1 << 16;
constexpr std::size_t MOST_NAMED_ENTRIES = 10;
constexpr std::size_t MOST_ENTRY_NAME_BYTES = 1024;

[[noreturn]] void
RefuseAsDamaged(const fs::path& path)
{
    throw Error(fmt::format(
        "{} cannot be read to its end: it is truncated or damaged. Copy or download it again.",
        path.string()));
}

/// A file's entries in turn, as a source for a stream. A file that is no archive has one.
class Entries : public io::source
{
  public:
    explicit Entries(const fs::path& path)
        : m_path(path),
          m_archive(archive_read_new(), archive_read_free)
    {
        // The other filters would start outside programs, and the other formats claim some texts.
        for (const auto support : {archive_read_support_filter_gzip,
                                   archive_read_support_filter_bzip2,
                                   archive_read_support_filter_xz,
                                   archive_read_support_filter_zstd,
                                   archive_read_support_format_zip,
                                   archive_read_support_format_tar,
                                   archive_read_support_format_7zip,
                                   archive_read_support_format_empty,
                                   archive_read_support_format_raw})
        {
            support(m_archive.get());
        }
        if (archive_read_open_filename(m_archive.get(), path.c_str(), PACKED_BLOCK_BYTES) !=
            ARCHIVE_OK)
        {
            RefuseAsDamaged(path);
        }
    }

    /// Null after the last.
    archive_entry* Next()
    {
        archive_entry* entry = nullptr;
        // libarchive gives a name in the thread's locale, or else none.
        static const locale_t UTF8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        const locale_t before = uselocale(UTF8);
        const int status = archive_read_next_header(m_archive.get(), &entry);
        const char* name = status == ARCHIVE_OK || status == ARCHIVE_WARN
                               ? archive_entry_pathname(entry)
                               : nullptr;
        m_name = name != nullptr ? name : "";
        uselocale(before);
        if (status != ARCHIVE_EOF && status != ARCHIVE_OK && status != ARCHIVE_WARN)
        {
            RefuseAsDamaged(m_path);
        }
        m_ended = status == ARCHIVE_EOF;
        return m_ended ? nullptr : entry;
    }

    /// Of the latest entry.
    const std::string& Name() const
    {
        return m_name;
    }

    bool IsArchive() const
    {
        const int format = archive_format(m_archive.get());
        return format != ARCHIVE_FORMAT_RAW && format != ARCHIVE_FORMAT_EMPTY;
    }

    int Filter() const
    {
        return archive_filter_code(m_archive.get(), 0);
    }

    std::streamsize read(char* bytes, std::streamsize most)
    {
        const la_ssize_t count = m_ended ? 0 : archive_read_data(m_archive.get(), bytes, most);
        if (count < 0)
        {
            RefuseAsDamaged(m_path);
        }
        return count == 0 ? -1 : count;
    }

  private:
    fs::path m_path;
    std::shared_ptr<archive> m_archive;
    std::string m_name;
    bool m_ended{false};
};

/// Downloads come with a description, a licence, pictures, and what a file manager left behind. Any
/// other file may be the table, since data has all sorts of extensions.
bool
MayBeTable(const std::string& name)
{
    static const std::regex CLUTTER(
        R"((^|/)(\.[^./]|__macosx/|(readme|licen[cs]e|citation)[^/]*$|thumbs\.db$|desktop\.ini$)|)"
        R"(\.(md|pdf|html?|docx?|png|jpe?g|svg|py|ipynb|bib|names)$)");
    return !std::regex_search(Lower(name).substr(0, MOST_ENTRY_NAME_BYTES), CLUTTER);
}

} // namespace

PackedText
PackedText::In(const fs::path& path)
{
    Entries entries(path);
    archive_entry* entry = entries.Next();
    PackedText text{path};
    if (entries.Filter() == ARCHIVE_FILTER_GZIP)
    {
        text.packing = Packing::Gzip;
    }
    else if (entries.Filter() != ARCHIVE_FILTER_NONE || entries.IsArchive())
    {
        text.packing = Packing::Other;
    }
    if (!entries.IsArchive())
    {
        return text;
    }

    std::vector<std::string> tables;
    std::size_t files = 0;
    for (std::size_t place = 0; entry != nullptr && tables.size() <= MOST_NAMED_ENTRIES;
         ++place, entry = entries.Next())
    {
        const std::string& name = entries.Name();
        files += archive_entry_filetype(entry) == AE_IFREG ? 1 : 0;
        if (archive_entry_is_encrypted(entry) != 0)
        {
            throw Error(fmt::format("{} has a password. Unpack it first.", path.string()));
        }
        if (name == "[Content_Types].xml" || name == "mimetype")
        {
            RefuseAsForPython(path, "a workbook");
        }
        if (archive_entry_filetype(entry) == AE_IFREG && MayBeTable(name))
        {
            tables.push_back(tables.size() < MOST_NAMED_ENTRIES ? name : "...");
            text.entry = place;
        }
    }
    if (tables.empty())
    {
        throw Error(
            fmt::format("{} is an archive without a table. Unpack it, and name the file of data.",
                        path.string()));
    }
    if (tables.size() > 1)
    {
        throw Error(fmt::format(
            "{} is an archive of several tables: {}. Unpack it, and name those that you want.",
            path.string(),
            fmt::join(tables, ", ")));
    }
    text.name = files > 1 ? tables.front() : "";
    return text;
}

std::unique_ptr<std::istream>
PackedText::Open() const
{
    Entries entries(path);
    for (std::size_t place = 0; place <= entry; ++place)
    {
        entries.Next();
    }
    return std::make_unique<io::stream<Entries>>(entries, PACKED_BLOCK_BYTES);
}

std::string
PackedText::Head() const
{
    const std::unique_ptr<std::istream> stream = Open();
    std::string head(PACKED_BLOCK_BYTES, '\0');
    head.resize(stream->read(head.data(), PACKED_BLOCK_BYTES).gcount());
    RequireIntact(*stream);
    return head;
}

void
PackedText::RequireIntact(const std::istream& stream) const
{
    if (stream.bad())
    {
        RefuseAsDamaged(path);
    }
}

void
PackedText::RequireChecksums() const
{
    // libarchive checks those of every other format, and would let a changed digit pass here.
    if (packing == Packing::Gzip)
    {
        io::filtering_istream stream;
        stream.push(io::gzip_decompressor(io::gzip::default_window_bits, PACKED_BLOCK_BYTES),
                    PACKED_BLOCK_BYTES);
        stream.push(io::file_descriptor_source(path.string()), PACKED_BLOCK_BYTES);
        RequireIntact(stream.ignore(std::numeric_limits<std::streamsize>::max()));
    }
}

} // namespace ns3::wsn
