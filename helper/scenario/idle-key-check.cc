// SPDX-License-Identifier: GPL-2.0-or-later

#include "helper/scenario/idle-key-check.h"

#include "helper/scenario/overrides.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace ns3::wsn
{
namespace
{

bool
IsSwept(const ScenarioFile& file, const std::string& key)
{
    const std::vector<std::string> words = SplitKey(key);
    return std::any_of(file.swept.begin(), file.swept.end(), [&](const std::string& swept) {
        const std::vector<std::string> axis = SplitKey(swept);
        return axis.front() == words.front() && (axis.size() == 1 || axis.back() == words.back());
    });
}

bool
IsExcused(const ScenarioFile& file, const toml::node& value, const IdleKeys& rule)
{
    return (rule.kind == IdleKeys::OVERRIDDEN && IsInFile(value)) ||
           std::any_of(rule.causes.begin(), rule.causes.end(), [&](const std::string& cause) {
               const toml::node* other = FindKey(file.root, cause);
               return IsSwept(file, cause) ||
                      (other != nullptr && file.LayerOf(*other) > file.LayerOf(value));
           });
}

} // namespace

IdleKeyCheck::IdleKeyCheck(ScenarioFile& file, const std::vector<IdleKeys>& rules)
    : m_swept(!file.swept.empty())
{
    for (const IdleKeys& rule : rules)
    {
        for (const std::string& key : rule.keys)
        {
            const toml::node* value = FindKey(file.root, key);
            const auto same = [&](const Key& earlier) { return earlier.name == key; };
            if (value == nullptr || std::any_of(m_keys.begin(), m_keys.end(), same))
            {
                continue;
            }
            const std::string refusal =
                fmt::format("{}: this has no effect, since {}. {}{} it out.",
                            file.Locate(value, key),
                            rule.reason,
                            rule.remedy,
                            rule.remedy.empty() ? "Leave" : ", or leave");
            m_keys.push_back({key, rule.reason, IsExcused(file, *value, rule) ? "" : refusal});
        }
    }
    for (const Key& key : m_keys)
    {
        EraseKey(file.root, key.name);
    }
}

bool
IdleKeyCheck::Any() const
{
    return !m_keys.empty();
}

void
IdleKeyCheck::Judge(const std::string& with, const std::string& without, Notes& notes) const
{
    const toml::table given = toml::parse(with);
    const toml::table defaults = toml::parse(without);
    std::map<std::string, std::vector<std::string>> byReason;
    for (const Key& key : m_keys)
    {
        const toml::node* value = FindKey(given, key.name);
        const toml::node* fallback = FindKey(defaults, key.name);
        if (value != nullptr && fallback != nullptr && ShowValue(*value) == ShowValue(*fallback))
        {
            continue;
        }
        if (!key.refusal.empty())
        {
            throw Error(key.refusal);
        }
        byReason[key.reason].push_back(key.name);
    }
    for (const auto& [reason, names] : byReason)
    {
        notes.push_back(fmt::format("{} {} no effect {} {}.",
                                    fmt::join(names, ", "),
                                    names.size() > 1 ? "have" : "has",
                                    m_swept ? "in the settings where" : "here, since",
                                    reason));
    }
}

} // namespace ns3::wsn
