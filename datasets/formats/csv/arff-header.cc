// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/csv/arff-header.h"

#include "datasets/table/names.h"
#include "datasets/table/table-limits.h"

#include <iomanip>
#include <sstream>
#include <utility>

namespace ns3::wsn
{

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
        std::istringstream words(line.c_str() + (marked ? BYTE_ORDER_MARK.size() : 0));
        std::string keyword;
        if (!(words >> keyword) || keyword.front() == '%')
        {
            continue;
        }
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
        std::string type;
        words >> std::ws;
        words >> std::quoted(name, words.peek() == '"' ? '"' : '\'') >> type;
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
