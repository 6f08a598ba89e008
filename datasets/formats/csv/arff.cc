// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/csv/arff.h"

#include "datasets/formats/csv/csv-cell.h"
#include "datasets/table/names.h"
#include "datasets/table/table-limits.h"

#include <utility>

namespace ns3::wsn
{
namespace
{

/// Appends the quoted text at the start of `line`, and takes it off. False if it never closes.
bool
TakeQuoted(std::string_view& line, std::string& text)
{
    for (std::size_t i = 1; i < line.size(); ++i)
    {
        if (line[i] == line.front())
        {
            line.remove_prefix(i + 1);
            return true;
        }
        const bool escaped = line[i] == '\\' && i + 1 < line.size();
        const char letter = line[escaped ? ++i : i];
        const std::size_t control =
            escaped ? std::string_view("ntr").find(letter) : std::string_view::npos;
        text += control == std::string_view::npos ? letter : "\n\t\r"[control];
    }
    return false;
}

/// Appends the word or the quoted text at the start of `line`, and takes it off with its spaces.
bool
TakeValue(std::string_view& line, const char* ends, std::string& text)
{
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (!line.empty() && (line.front() == '\'' || line.front() == '"'))
    {
        const bool closes = TakeQuoted(line, text);
        line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
        return closes;
    }
    const std::string_view word = line.substr(0, line.find_first_of(ends));
    text += Trim(word);
    line.remove_prefix(word.size());
    return true;
}

bool
DeclaresText(std::string_view type)
{
    if (type.front() != '{')
    {
        return Lower(type).rfind("string", 0) == 0;
    }
    std::string text;
    text.reserve(type.size());
    std::vector<std::string_view> values;
    SplitArffRow(type.substr(1, type.rfind('}') - 1), text, values);
    return CountNumbers(values) < values.size();
}

} // namespace

const char*
SplitArffRow(std::string_view line, std::string& text, std::vector<std::string_view>& cells)
{
    for (line = Trim(line); cells.size() <= MAX_COLUMNS; line = Trim(line.substr(1)))
    {
        if (!line.empty() && line.front() == '{')
        {
            return cells.empty() ? "the rows are sparse. Save them in full, with Weka's filter "
                                   "SparseToNonSparse."
                                 : "the row has a weight, which no model here takes. Remove it.";
        }
        const std::size_t start = text.size();
        if (!TakeValue(line, ",\t%", text))
        {
            return "a quote opens and never closes. Close it, or remove it.";
        }
        cells.emplace_back(text.data() + start, text.size() - start);
        // A tab separates cells only where no comma or comment follows it.
        const std::string_view rest = Trim(line);
        line = rest.empty() || rest.front() == ',' || rest.front() == '%' ? rest : line;
        if (line.empty() || line.front() == '%')
        {
            break;
        }
        if (line.front() != ',' && line.front() != '\t')
        {
            return "a quoted cell runs on. Put a comma after it.";
        }
    }
    return nullptr;
}

std::optional<ArffHeader>
ReadArffHeader(const PackedText& text)
{
    const std::string source = text.path.string();
    const std::unique_ptr<std::istream> stream = text.Open();
    ArffHeader header;
    bool isArff = false;
    for (std::string line(MAX_ROW_BYTES, '\0'); stream->getline(line.data(), MAX_ROW_BYTES);)
    {
        RequireWithinLimits(source, ++header.lines, 1);
        const bool marked = line.rfind(BYTE_ORDER_MARK, 0) == 0;
        std::string_view rest = Trim(line.c_str() + (marked ? BYTE_ORDER_MARK.size() : 0));
        if (rest.empty() || rest.front() == '%')
        {
            continue;
        }
        std::string keyword;
        TakeValue(rest, " \t%", keyword);
        keyword = Lower(keyword);
        if (!isArff && keyword != "@relation")
        {
            return std::nullopt;
        }
        if (keyword == "@data" && !header.names.empty())
        {
            return header;
        }
        std::string name;
        TakeValue(rest, " \t{", name);
        const std::string_view type = Trim(rest);
        if (isArff && (keyword != "@attribute" || name.empty() || type.empty() ||
                       Lower(type) == "relational"))
        {
            throw Error(
                fmt::format("{}, line {}: this is not '@attribute NAME TYPE', of a number, a "
                            "text or a date. Mend the line.",
                            source,
                            header.lines));
        }
        if (std::exchange(isArff, true))
        {
            header.names.push_back(name);
            header.areTexts.push_back(DeclaresText(type));
            RequireWithinLimits(source, 1, header.names.size());
        }
    }
    text.RequireIntact(*stream);
    if (isArff)
    {
        throw Error(
            fmt::format("{} begins as ARFF, but has no line @data. Name a whole file.", source));
    }
    return std::nullopt;
}

} // namespace ns3::wsn
