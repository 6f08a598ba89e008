// SPDX-License-Identifier: GPL-2.0-or-later

#include "helper/scenario/draws.h"

#include "datasets/table/lists.h"
#include "helper/scenario/key-reader.h"
#include "helper/scenario/overrides.h"
#include "support/scramble.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

namespace ns3::wsn
{
namespace
{

constexpr std::array DRAW_KINDS{"uniform", "log_uniform", "integer", "choice", "sample"};
constexpr const char* SAMPLE_SIZE = "count";

/// Empty if the value is no draw.
std::string
KindOfDraw(const toml::node* value)
{
    const toml::table* table = value != nullptr ? value->as_table() : nullptr;
    const auto kind = std::find_if(DRAW_KINDS.begin(), DRAW_KINDS.end(), [&](const char* name) {
        return table != nullptr && (*table)[name].is_array();
    });
    return kind == DRAW_KINDS.end() ? "" : *kind;
}

/// Makes the draws in a value, and spells the outcome as TOML on one line.
class Drawer
{
  public:
    using Keys = std::map<std::string, const toml::node*>;

    Drawer(const ScenarioFile& file, uint64_t seed)
        : m_file(file),
          m_seed(seed)
    {
    }

    /// `shared` has the keys that stand beside a choice or sample, and go into each of its tables.
    /// A draw that a choice has picked is one `level` deeper, and so gets other random numbers.
    std::string Spell(const toml::node& value,
                      const std::string& key,
                      Keys shared = {},
                      uint64_t level = 0) const
    {
        const std::string kind = KindOfDraw(&value);
        if (const toml::table* table = value.as_table())
        {
            for (const auto& [name, item] : *table)
            {
                if (name != kind && (kind != "sample" || name != SAMPLE_SIZE))
                {
                    shared.emplace(name.str(), &item);
                }
            }
            return kind.empty() ? SpellTable(shared, key) : Draw(*table, key, shared, level);
        }
        RequireNoKeys(shared, key);
        if (const toml::array* list = value.as_array())
        {
            return SpellList(Transformed(*list, [](const auto& item) { return &item; }), key, {});
        }
        // A whole number keeps its point, so that it is read as it was written.
        return value.is_string()           ? Quote(value.value_or(""))
               : value.is_floating_point() ? fmt::format("{:.17e}", value.value_or(0.0))
                                           : ShowValue(value);
    }

  private:
    std::string Draw(const toml::table& draw,
                     const std::string& key,
                     const Keys& shared,
                     uint64_t level) const
    {
        const std::string kind = KindOfDraw(&draw);
        const toml::array& list = *draw[kind].as_array();
        const uint64_t state = std::accumulate(
            key.begin(),
            key.end(),
            Scramble(m_seed) + level,
            [](uint64_t sum, unsigned char letter) { return Scramble(sum) + letter; });
        if (kind != "choice" && kind != "sample")
        {
            RequireNoKeys(shared, key);
            return DrawNumber(kind, list, key, state);
        }
        if (list.empty())
        {
            m_file.Fail(&draw, key, "there is nothing to draw from. List some values.");
        }
        if (kind == "choice")
        {
            return Spell(list[ScrambleBelow(state, list.size())], key, shared, level + 1);
        }
        const toml::node* count = draw.get(SAMPLE_SIZE);
        const int64_t wanted =
            count == nullptr
                ? -1
                : ParseToml("n = " + Spell(*count, key + ".count"))["n"].value_or(int64_t{-1});
        if (wanted < 0 || wanted > static_cast<int64_t>(list.size()))
        {
            m_file.Fail(&draw,
                        key,
                        fmt::format("a sample needs a count, from 0 to the {} values that it "
                                    "lists. Write {{ sample = [...], count = 1 }}.",
                                    list.size()));
        }
        auto items = Transformed(list, [](const auto& item) { return &item; });
        for (std::size_t i = 0; i < items.size(); ++i)
        {
            std::swap(items[i],
                      items[i + ScrambleBelow(state + i * SCRAMBLE_STEP, items.size() - i)]);
        }
        items.resize(wanted);
        return SpellList(items, key, shared);
    }

    std::string DrawNumber(const std::string& kind,
                           const toml::array& range,
                           const std::string& key,
                           uint64_t state) const
    {
        constexpr double LARGEST = 1e15;
        const auto end = [&](std::size_t i) {
            const bool fits = range.size() == 2 &&
                              (kind == "integer" ? range[i].is_integer() : range[i].is_number());
            return fits ? range[i].value_or(double{NAN}) : NAN;
        };
        const double low = end(0);
        const double high = end(1);
        if (!(-LARGEST <= low && low <= high && high <= LARGEST) ||
            (kind == "log_uniform" && low <= 0))
        {
            m_file.Fail(&range,
                        key,
                        fmt::format("{0} takes two {1}, the lower first. Write {{ {0} = [1, 5] }}.",
                                    kind,
                                    kind == "integer"   ? "whole numbers"
                                    : kind == "uniform" ? "numbers"
                                                        : "numbers above 0"));
        }
        if (kind == "integer")
        {
            return fmt::format("{:.0f}",
                               low + ScrambleBelow(state, static_cast<uint64_t>(high - low) + 1));
        }
        const double share = (Scramble(state) >> 11) * 0x1p-53;
        const double value =
            kind == "uniform" ? low + share * (high - low) : low * std::pow(high / low, share);
        // Four digits are easy to quote, and hide the last bit, in which libraries may differ.
        const double rounded = ParseToml(fmt::format("x = {:.3e}", value))["x"].value_or(value);
        return fmt::format("{:.17e}", std::clamp(rounded, low, high));
    }

    std::string SpellList(const std::vector<const toml::node*>& items,
                          const std::string& key,
                          const Keys& shared) const
    {
        std::size_t place = 0;
        const auto spell = [&](const toml::node* item) {
            return Spell(*item, fmt::format("{}.{}", key, place++), shared);
        };
        return fmt::format("[{}]", fmt::join(Transformed(items, spell), ", "));
    }

    std::string SpellTable(const Keys& keys, const std::string& key) const
    {
        const auto spell = [&](const auto& entry) {
            return Quote(entry.first) + " = " + Spell(*entry.second, key + "." + entry.first);
        };
        return fmt::format("{{{}}}", fmt::join(Transformed(keys, spell), ", "));
    }

    void RequireNoKeys(const Keys& shared, const std::string& key) const
    {
        if (!shared.empty())
        {
            m_file.Fail(shared.begin()->second,
                        key,
                        fmt::format("'{}' has no place here, since no table is drawn. Leave it "
                                    "out.",
                                    shared.begin()->first));
        }
    }

    const ScenarioFile& m_file;
    uint64_t m_seed;
};

/// A table whose one value is the draw's outcome. That has the draw's file and line, for messages
/// and for relative paths.
toml::table
MakeDraw(ScenarioFile& file, const toml::node& draw, const std::string& key, uint64_t seed)
{
    file.swept.push_back(key);
    const std::string text = "value = " + Drawer(file, seed).Spell(draw, key);
    return IsInFile(draw) ? ParseToml(std::string(draw.source().begin.line - 1, '\n') + text,
                                      *draw.source().path)
                          : ParseToml(text);
}

void
DrawWithin(ScenarioFile& file, toml::node& holder, const std::string& prefix, uint64_t seed)
{
    if (toml::table* table = holder.as_table())
    {
        for (auto&& [name, value] : *table)
        {
            const std::string key = prefix + std::string(name.str());
            if (IsDraw(&value) && key != "seed")
            {
                table->insert_or_assign(name,
                                        std::move(*MakeDraw(file, value, key, seed).get("value")));
            }
            else if (key != "sweep")
            {
                DrawWithin(file, value, key + ".", seed);
            }
        }
    }
    for (std::size_t i = 0; holder.is_array() && i < holder.as_array()->size(); ++i)
    {
        toml::array& list = *holder.as_array();
        const std::string key = prefix + std::to_string(i);
        if (IsDraw(&list[i]))
        {
            list.replace(list.cbegin() + static_cast<std::ptrdiff_t>(i),
                         std::move(*MakeDraw(file, list[i], key, seed).get("value")));
        }
        DrawWithin(file, list[i], key + ".", seed);
    }
}

} // namespace

bool
IsDraw(const toml::node* value)
{
    return !KindOfDraw(value).empty();
}

uint64_t
SeedOf(const ScenarioFile& file)
{
    return static_cast<uint64_t>(file.root["seed"].value_or(int64_t{1}));
}

bool
DrawValues(ScenarioFile& file, uint64_t seed)
{
    const std::size_t before = file.swept.size();
    const bool drawsAttacks = IsDraw(file.root.get("attack"));
    DrawWithin(file, file.root, "", seed);
    // A choice gives one attack, and a sample gives several where one would stand.
    if (toml::node* attacks = file.root.get("attack"); drawsAttacks && attacks->is_table())
    {
        toml::array one;
        one.push_back(std::move(*attacks->as_table()));
        file.root.insert_or_assign("attack", std::move(one));
    }
    else if (file.swept.size() > before && attacks != nullptr && attacks->is_array())
    {
        attacks->as_array()->flatten();
    }
    return file.swept.size() > before;
}

} // namespace ns3::wsn
