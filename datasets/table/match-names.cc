// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/match-names.h"

#include "datasets/table/categories.h"
#include "datasets/table/names.h"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>
#include <unordered_map>
#include <utility>

namespace ns3::wsn
{
namespace
{

using Texts = std::vector<std::string>;

/// Each of `texts` as the one of `known` that has its key. It stays if there are none, or several.
Texts
Match(Texts texts, const Texts& known, std::string (*keyOf)(std::string_view))
{
    std::unordered_multimap<std::string, const std::string*> byKey;
    for (const std::string& text : known)
    {
        byKey.emplace(keyOf(text), &text);
    }
    for (std::string& text : texts)
    {
        const auto [first, last] = byKey.equal_range(keyOf(text));
        if (first != last && std::next(first) == last && !first->first.empty())
        {
            text = *first->second;
        }
    }
    return texts;
}

} // namespace

std::string
Folded(std::string_view text)
{
    utf8proc_uint8_t* mapped = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                     static_cast<utf8proc_ssize_t>(text.size()),
                     &mapped,
                     static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD));
    const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
    return size < 0 ? Lower(text) : std::string(mapped, mapped + size); // it may not be UTF-8
}

void
MatchNames(Table& table, const Table& pattern)
{
    const Texts names = Match(table.ColumnNames(), pattern.ColumnNames(), PlainName);
    for (std::size_t i = 0; i < names.size(); ++i)
    {
        Column& column = table.columns[i];
        if (std::count(names.begin(), names.end(), names[i]) == 1)
        {
            column.name = names[i];
        }
        const Column* model = pattern.Find(column.name);
        if (model != nullptr && column.IsCategory())
        {
            const Texts texts =
                Match(std::exchange(column.categories, {}), model->categories, Folded);
            Recode(column.values, InternAll(column, texts));
        }
    }
}

} // namespace ns3::wsn
