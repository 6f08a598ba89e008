// SPDX-License-Identifier: GPL-2.0-or-later

#include "helper/scenario/key-reader.h"

#include "datasets/table/lists.h"
#include "datasets/table/names.h"
#include "helper/scenario/attribute-keys.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

namespace ns3::wsn
{
namespace
{

/// For an integer T, 100.0 and 1e2 count as whole.
template <typename T>
std::optional<T>
NumberWithin(const toml::node& node, T least, T most)
{
    const std::optional<T> number = node.is_number() ? node.value<T>() : std::nullopt;
    return number && *number >= least && *number <= most ? number : std::nullopt;
}

std::optional<Vector2D>
PairWithin(const toml::node& node, double least, double most)
{
    const toml::array* pair = node.as_array();
    if (pair == nullptr || pair->size() != 2)
    {
        return std::nullopt;
    }
    const std::optional<double> x = NumberWithin(pair->front(), least, most);
    const std::optional<double> y = NumberWithin(pair->back(), least, most);
    return x && y ? std::optional(Vector2D(*x, *y)) : std::nullopt;
}

/// For the keys that people most often put in another section.
std::string
WhereItBelongs(const std::string& key)
{
    return IsAmong(key, std::array{"extends", "seed", "rounds"})
               ? " This one goes above the first section."
           : key == "packets_per_round" ? " This one goes under [traffic]."
           : key == "records"           ? " This one goes under a campaign's [sweep]."
                                        : "";
}

template <typename T>
std::string
AsToml(T numberOrFlag)
{
    return fmt::to_string(numberOrFlag);
}

std::string
AsToml(const std::string& text)
{
    return Quote(text);
}

std::string
AsToml(const Vector2D& pair)
{
    return fmt::format("[{}, {}]", pair.x, pair.y);
}

} // namespace

std::string
Quote(const std::string& text)
{
    std::ostringstream quoted;
    quoted << toml::toml_formatter(toml::value<std::string>(text),
                                   toml::format_flags::allow_unicode_strings);
    return quoted.str();
}

std::vector<TypeId>
TypesOf(const std::map<std::string, TypeId>& types)
{
    return Transformed(types, [](const auto& entry) { return entry.second; });
}

KeyReader::KeyReader(const toml::table* table, std::string name, ResolvedKeys& resolved)
    : m_table(table),
      m_name(std::move(name)),
      m_resolved(resolved)
{
}

std::string
KeyReader::NameOf(const std::string& key) const
{
    return m_name.empty() || key.empty() ? m_name + key : m_name + "." + key;
}

bool
KeyReader::Has(const std::string& key) const
{
    return m_table != nullptr && m_table->contains(key);
}

const toml::node*
KeyReader::Take(const std::string& key)
{
    if (!IsAmong(key, m_known))
    {
        m_known.push_back(key);
    }
    return Has(key) ? m_table->get(key) : nullptr;
}

bool
KeyReader::IsOlderThan(const toml::node& value, const std::string& key)
{
    const toml::node* other = Take(key);
    const ScenarioFile& file = m_resolved.file;
    return other != nullptr && file.LayerOf(value) < file.LayerOf(*other);
}

const toml::table*
KeyReader::TakeTable(const std::string& key)
{
    const toml::node* node = Take(key);
    if (node != nullptr && !node->is_table())
    {
        Fail(key, fmt::format("this is a section. Write [{}] once, with its keys below.", key));
    }
    return node != nullptr ? node->as_table() : nullptr;
}

template <typename T, typename Convert>
T
KeyReader::Read(const std::string& key,
                T fallback,
                const Convert& convert,
                const std::string& wanted)
{
    const toml::node* node = Take(key);
    const std::optional<T> value = node != nullptr ? convert(*node) : fallback;
    if (!value)
    {
        Reject(key, wanted);
    }
    Record(key, AsToml(*value));
    return *value;
}

int64_t
KeyReader::Integer(const std::string& key, int64_t fallback, int64_t least, int64_t most)
{
    const auto convert = [&](const toml::node& node) { return NumberWithin(node, least, most); };
    return Read(key, fallback, convert, fmt::format("a whole number from {} to {}", least, most));
}

double
KeyReader::Number(const std::string& key, double fallback, double least, double most)
{
    const auto convert = [&](const toml::node& node) { return NumberWithin(node, least, most); };
    return Read(key, fallback, convert, fmt::format("a number from {} to {}", least, most));
}

Vector2D
KeyReader::Pair(const std::string& key, Vector2D fallback, double least, double most)
{
    const auto convert = [&](const toml::node& node) { return PairWithin(node, least, most); };
    return Read(key,
                fallback,
                convert,
                fmt::format("[x, y]: two numbers from {} to {}", least, most));
}

std::vector<Vector2D>
KeyReader::Pairs(const std::string& key, Vector2D fallback, double least, double most)
{
    const toml::node* node = Take(key);
    if (node == nullptr || !node->is_array() || !node->is_homogeneous(toml::node_type::array))
    {
        return {Pair(key, fallback, least, most)};
    }
    std::vector<Vector2D> pairs;
    for (const toml::node& item : *node->as_array())
    {
        const std::optional<Vector2D> pair = PairWithin(item, least, most);
        if (!pair)
        {
            Reject(key,
                   fmt::format("[[x, y], [x, y]]: pairs of numbers from {} to {}", least, most));
        }
        pairs.push_back(*pair);
    }
    const auto shown = Transformed(pairs, [](const Vector2D& pair) { return AsToml(pair); });
    Record(key, fmt::format("[{}]", fmt::join(shown, ", ")));
    return pairs;
}

bool
KeyReader::Flag(const std::string& key, bool fallback)
{
    const auto convert = [](const toml::node& node) { return node.value_exact<bool>(); };
    return Read(key, fallback, convert, "true or false");
}

std::string
KeyReader::Text(const std::string& key, const std::string& fallback)
{
    const auto convert = [](const toml::node& node) { return node.value_exact<std::string>(); };
    return Read(key, fallback, convert, "a text in quotes");
}

std::vector<uint32_t>
KeyReader::Indices(const std::string& key, uint32_t count)
{
    const std::string wanted =
        fmt::format("a list of node numbers from 0 to {}, in square brackets", count - 1);
    const toml::array* list = Take(key)->as_array();
    if (list == nullptr)
    {
        Reject(key, wanted);
    }
    std::vector<uint32_t> indices;
    for (const toml::node& item : *list)
    {
        const std::optional<int64_t> index = NumberWithin<int64_t>(item, 0, count - 1);
        if (!index)
        {
            Reject(key, wanted);
        }
        indices.push_back(static_cast<uint32_t>(*index));
    }
    Record(key, fmt::format("[{}]", fmt::join(indices, ", ")));
    return indices;
}

std::string
KeyReader::Choice(const std::string& key,
                  const std::string& fallback,
                  const std::vector<std::string>& choices)
{
    const toml::node* node = Take(key);
    if (node == nullptr && fallback.empty())
    {
        Fail(key, fmt::format("this key is missing. Give one of: {}.", fmt::join(choices, ", ")));
    }
    if (node != nullptr && !node->is_string())
    {
        Reject(key, fmt::format("one of: {}", fmt::join(choices, ", ")));
    }
    const std::string value = node != nullptr ? node->as_string()->get() : fallback;
    const auto choice = std::find_if(choices.begin(), choices.end(), [&](const std::string& name) {
        return Lower(name) == Lower(Trim(value));
    });
    if (choice == choices.end())
    {
        Fail(key, DescribeUnknown(key == "type" ? "attack" : "value", value, choices));
    }
    Record(key, Quote(*choice));
    return *choice;
}

std::pair<std::string, TypeId>
KeyReader::ChooseType(const std::string& key,
                      const std::string& fallback,
                      const std::map<std::string, TypeId>& types)
{
    const auto names = Transformed(types, [](const auto& entry) { return entry.first; });
    return *types.find(Choice(key, fallback, names));
}

std::vector<std::string>
KeyReader::Texts(const std::string& key, std::vector<std::string> fallback)
{
    const toml::node* node = Take(key);
    if (node == nullptr)
    {
        return fallback;
    }
    if (node->is_string())
    {
        return {node->as_string()->get()};
    }
    const toml::array* list = node->as_array();
    if (list == nullptr || !list->is_homogeneous<std::string>())
    {
        Reject(key, "a text in quotes, or a list of them");
    }
    return Transformed(*list, [](const toml::node& item) { return item.as_string()->get(); });
}

std::filesystem::path
KeyReader::Path(const std::string& key, const std::string& text, const std::string& orWord) const
{
    const toml::node& value = *m_table->get(key);
    const bool inFile = IsInFile(value);
    const std::filesystem::path path =
        std::filesystem::path(inFile ? *value.source().path : "").parent_path() / text;
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored))
    {
        Fail(key,
             fmt::format("there is no file {}. Give its path from {}{}.",
                         path.string(),
                         inFile ? "the scenario's folder" : "the working folder",
                         orWord.empty() ? "" : ", or write " + Quote(orWord)));
    }
    return std::filesystem::canonical(path);
}

std::optional<std::filesystem::path>
KeyReader::File(const std::string& key)
{
    const std::vector<std::string> texts = Texts(key, {});
    if (texts.size() > 1)
    {
        Fail(key, "this is a list. Name one file.");
    }
    if (texts.empty())
    {
        return std::nullopt;
    }
    std::filesystem::path path = Path(key, texts.front());
    Record(key, Quote(path.string()));
    return path;
}

void
KeyReader::Record(const std::string& key, const std::string& toml)
{
    m_resolved.text += fmt::format("{} = {}\n", key, toml);
}

void
KeyReader::RecordTexts(const std::string& key, const std::vector<std::string>& texts)
{
    Record(key, fmt::format("[{}]", fmt::join(Transformed(texts, Quote), ", ")));
}

std::vector<std::string>
KeyReader::UnknownKeys() const
{
    std::vector<std::string> keys;
    const toml::table none;
    for (const auto& entry : m_table != nullptr ? *m_table : none)
    {
        if (!IsAmong(entry.first.str(), m_known))
        {
            keys.emplace_back(entry.first.str());
        }
    }
    return keys;
}

void
KeyReader::Finish() const
{
    for (const std::string& key : UnknownKeys())
    {
        Fail(key, DescribeUnknown("key", key, m_known) + WhereItBelongs(key));
    }
    const ScenarioFile& file = m_resolved.file;
    for (const auto& [name, value] : file.removed)
    {
        const std::string key(name.str());
        if (m_table == &file.root && key != "sweep" &&
            std::count(m_known.begin(), m_known.end(), key) == 0)
        {
            file.Fail(&value, key, DescribeUnknown("key", key, m_known) + WhereItBelongs(key));
        }
    }
}

void
KeyReader::FinishUnder(const std::string& key,
                       const std::string& choice,
                       const std::vector<TypeId>& others)
{
    const std::string chosen = fmt::format("{} = {}", key, Quote(choice));
    for (const std::string& given : UnknownKeys())
    {
        if (std::none_of(others.begin(), others.end(), [&](const TypeId& type) {
                Setting ignored;
                return DescribeKey(type, given, ignored);
            }))
        {
            Fail(given,
                 fmt::format("{} These are the keys for {}.{}",
                             DescribeUnknown("key", given, m_known),
                             chosen,
                             WhereItBelongs(given)));
        }
        Idle({{given}, {key}, chosen + " has no such key", "Choose another " + key});
    }
}

void
KeyReader::Idle(IdleKeys idle) const
{
    for (std::vector<std::string>* keys : {&idle.keys, &idle.causes})
    {
        for (std::string& key : *keys)
        {
            key = key.find('.') != std::string::npos ? key : NameOf(key);
        }
    }
    m_resolved.idle.push_back(std::move(idle));
}

void
KeyReader::Fail(const std::string& key, const std::string& problem) const
{
    const bool tableHasLine = m_table != nullptr && IsInFile(*m_table);
    m_resolved.file.Fail(Has(key)       ? m_table->get(key)
                         : tableHasLine ? m_table
                                        : nullptr,
                         NameOf(key),
                         problem);
}

void
KeyReader::Reject(const std::string& key, const std::string& wanted) const
{
    const toml::node& node = *m_table->get(key);
    Fail(key,
         fmt::format("{} is {}. Give {}.",
                     node.is_string() ? Quote(ShowValue(node)) : ShowValue(node),
                     node.is_string() ? "a text" : "not allowed",
                     wanted));
}

} // namespace ns3::wsn
