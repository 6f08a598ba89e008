// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/csv/csv-rows.h"

#include "datasets/formats/csv/arff.h"
#include "datasets/table/names.h"
#include "datasets/table/table-limits.h"
#include "support/interruption.h"

#include <boost/algorithm/string/replace.hpp>

#include <array>

namespace ns3::wsn
{
namespace
{

constexpr std::streamsize BLOCK_BYTES = 1 << 16;

/// A carriage return counts as a space, since pasting columns together leaves it in mid-row.
int
IsSpace(unsigned char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r';
}

/// A spreadsheet's error, such as #DIV/0!, is a spoilt cell and no comment.
bool
StartsComment(std::string_view text)
{
    constexpr std::array ERRORS{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
    return text.front() == '#' &&
           std::none_of(ERRORS.begin(), ERRORS.end(), [&](const char* error) {
               return text.rfind(error, 0) == 0;
           });
}

} // namespace

std::size_t
CountLines(const CsvDialect& dialect, std::size_t enough)
{
    const std::unique_ptr<std::istream> stream = dialect.text.Open();
    std::string block(BLOCK_BYTES, '\0');
    std::size_t lines = 1;
    while (lines <= enough && stream->read(block.data(), BLOCK_BYTES).gcount() > 0)
    {
        lines += std::count(block.begin(), block.begin() + stream->gcount(), dialect.newline);
    }
    return lines;
}

CsvRows::CsvRows(const CsvDialect& dialect)
    : m_source(dialect.text.path.string()),
      m_dialect(dialect),
      m_separator(dialect.separator == ' ' ? '\t' : dialect.separator),
      m_stream(dialect.text.Open()),
      m_line(MAX_ROW_BYTES + 1, '\0')
{
    for (; m_linesRead < dialect.foreignLines; ++m_linesRead)
    {
        m_stream->ignore(std::numeric_limits<std::streamsize>::max(), dialect.newline);
    }
    // No row outgrows this, so the views into it stay valid, and libcsv's callbacks cannot throw.
    m_text.reserve(m_line.size());
    m_cells.reserve(MAX_COLUMNS + 1);
    csv_init(&m_parser, (dialect.typedByHand ? 0 : CSV_STRICT) | CSV_REPALL_NL);
    csv_set_delim(&m_parser, m_separator);
    csv_set_space_func(&m_parser, IsSpace);
    csv_set_term_func(&m_parser, [](unsigned char c) -> int { return c == '\n'; });
}

CsvRows::~CsvRows()
{
    csv_free(&m_parser);
}

bool
CsvRows::Next()
{
    while (ParseRow())
    {
        RequireWithinLimits(m_source, m_linesRead - 1, 1);
        RequireWithinLimits(m_source, 1, m_cells.size());
        if (std::any_of(m_cells.begin(), m_cells.end(), [](std::string_view cell) {
                return !Trim(cell).empty();
            }))
        {
            return true;
        }
    }
    return false;
}

bool
CsvRows::Skip(std::size_t rows)
{
    while (rows > 0 && Next())
    {
        --rows;
    }
    return rows == 0;
}

bool
CsvRows::ParseRow()
{
    const auto onCell = [](void* data, std::size_t size, void* self) {
        CsvRows& rows = *static_cast<CsvRows*>(self);
        if (rows.m_cells.size() <= MAX_COLUMNS)
        {
            rows.m_cells.emplace_back(rows.m_text.data() + rows.m_text.size(), size);
            rows.m_text.append(static_cast<const char*>(data), size);
        }
    };
    const auto onRowEnd = [](int, void* self) { static_cast<CsvRows*>(self)->m_rowEnded = true; };

    m_text.clear();
    m_cells.clear();
    m_rowLine = m_linesRead + 1;
    m_rowEnded = false;
    for (std::size_t bytes = 0; !m_rowEnded;)
    {
        m_stream->getline(m_line.data(),
                          static_cast<std::streamsize>(m_line.size()),
                          m_dialect.newline);
        m_dialect.text.RequireIntact(*m_stream);
        if (m_stream->gcount() == 0)
        {
            if (bytes > 0)
            {
                Refuse("a quote opens and never closes. Close it, or remove it.");
            }
            return false;
        }
        std::string_view line(m_line.data(), m_stream->gcount() + (m_stream->eof() ? 1 : 0));
        bytes += line.size();
        if (m_stream->fail() || bytes > MAX_ROW_BYTES)
        {
            Refuse(fmt::format("the row is longer than the limit of {} bytes. Check its quotes "
                               "and line ends.",
                               MAX_ROW_BYTES));
        }
        m_line[line.size() - 1] = '\n';
        const bool startsRow = ++m_linesRead == m_rowLine;
        if (constexpr std::size_t LINES_PER_CHECK = 1024; m_linesRead % LINES_PER_CHECK == 0)
        {
            Interruption::Check();
        }
        if (startsRow && line.substr(0, BYTE_ORDER_MARK.size()) == BYTE_ORDER_MARK)
        {
            line.remove_prefix(BYTE_ORDER_MARK.size());
        }
        if (line.find('\0') != std::string_view::npos)
        {
            Refuse("a zero byte shows that the file is damaged. Copy or download it again.");
        }
        if (startsRow && m_dialect.typedByHand)
        {
            line = Tidy(line);
        }
        if (m_dialect.arff)
        {
            if (const char* fault = SplitArffRow(line.substr(0, line.size() - 1), m_text, m_cells))
            {
                Refuse(fault);
            }
            return true;
        }
        if (startsRow && line.find('"') == std::string_view::npos)
        {
            SplitUnquoted(line);
            return true;
        }
        if (csv_parse(&m_parser, line.data(), line.size(), onCell, onRowEnd, this) != line.size())
        {
            Refuse(fmt::format("column {} has a stray quote. Put the whole cell in quotes, and "
                               "double each quote inside it.",
                               m_cells.size() + 1));
        }
    }
    return true;
}

/// Takes the comment off a line. Where blanks separate the cells, it puts one tab for each run.
std::string_view
CsvRows::Tidy(std::string_view line)
{
    constexpr const char* DIGITS = "0123456789";
    line.remove_suffix(1);
    const std::string text = boost::replace_all_copy(std::string(line), NO_BREAK_SPACE, " ");
    // Where tabs separate the names of a header, a name may have a space: "node id".
    const bool namesHaveSpaces =
        text.find('\t') != std::string::npos && text.find_first_of(DIGITS) == std::string::npos;
    std::string tidy;
    bool quoted = false;
    std::size_t i = 0;
    for (; i < text.size() && (quoted || !StartsComment(std::string_view(text).substr(i))); ++i)
    {
        quoted = quoted != (text[i] == '"');
        if (quoted || m_dialect.separator != ' ' || IsSpace(text[i]) == 0 ||
            (namesHaveSpaces && text[i] == ' '))
        {
            tidy += text[i];
        }
        else if (!tidy.empty() && tidy.back() != '\t')
        {
            tidy += '\t';
        }
    }
    if (i < text.size() && tidy.find_first_of(DIGITS) == std::string::npos)
    {
        m_comments.push_back(text.substr(i + 1));
    }
    if (m_dialect.separator == ' ' && !tidy.empty() && tidy.back() == '\t')
    {
        tidy.pop_back();
    }
    tidy += '\n';
    return {m_line.data(), tidy.copy(m_line.data(), tidy.size())};
}

/// The cells that libcsv would give, without its two calls and its copy for every byte.
void
CsvRows::SplitUnquoted(std::string_view line)
{
    const char* lineFeed = &line.back();
    const char separator = m_separator;
    for (const char* next = line.data(); next <= lineFeed && m_cells.size() <= MAX_COLUMNS; ++next)
    {
        const char* begin = next;
        while (next != lineFeed && *next != separator)
        {
            ++next;
        }
        const char* end = next;
        while (begin != end && IsSpace(*begin) != 0)
        {
            ++begin;
        }
        while (begin != end && IsSpace(end[-1]) != 0)
        {
            --end;
        }
        m_cells.emplace_back(begin, end - begin);
    }
}

void
CsvRows::Refuse(const std::string& problem) const
{
    throw Error(fmt::format("{}, line {}: {}", m_source, m_rowLine, problem));
}

} // namespace ns3::wsn
