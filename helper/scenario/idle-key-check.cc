// SPDX-License-Identifier: GPL-2.0-or-later

// A scenario may give keys that can have no effect. One at its default passes. One that was written
// with another scenario in mind gets a note: an extending file, `--set` or a sweep's axis has made
// it idle. Any other is refused.

#include "helper/scenario/draws.h"
#include "helper/scenario/overrides.h"
#include "helper/scenario/table-readers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace ns3::wsn
{
namespace
{

/// A key of the file that one of the rules names.
struct FoundKey
{
    std::string name; ///< spelt as for `--set`, with attacks by number
    std::string reason;
    std::string refusal; ///< empty if a note is enough
};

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

/// Takes the keys of the rules out of the file, and returns those that it had.
std::vector<FoundKey>
TakeIdleKeys(ScenarioFile& file, const std::vector<IdleKeys>& rules)
{
    std::vector<FoundKey> keys;
    for (const IdleKeys& rule : rules)
    {
        for (const std::string& key : rule.keys)
        {
            const toml::node* value = FindKey(file.root, key);
            const auto same = [&](const FoundKey& earlier) { return earlier.name == key; };
            if (value == nullptr || std::any_of(keys.begin(), keys.end(), same))
            {
                continue;
            }
            const std::string refusal =
                fmt::format("{}: this has no effect, since {}. {}{} it out.",
                            file.Locate(value, key),
                            rule.reason,
                            rule.remedy,
                            rule.remedy.empty() ? "Leave" : ", or leave");
            keys.push_back({key, rule.reason, IsExcused(file, *value, rule) ? "" : refusal});
        }
    }
    for (const FoundKey& key : keys)
    {
        EraseKey(file.root, key.name);
    }
    return keys;
}

/// Notes or refuses them, by the resolved scenarios with them and without.
void
JudgeIdleKeys(const std::vector<FoundKey>& keys,
              const ResolvedKeys& with,
              const ResolvedKeys& without,
              Notes& notes)
{
    const toml::table given = toml::parse(with.text);
    const toml::table defaults = toml::parse(without.text);
    std::map<std::string, std::vector<std::string>> byReason;
    for (const FoundKey& key : keys)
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
        notes.push_back(
            fmt::format("{} {} no effect {} {}.",
                        fmt::join(names, ", "),
                        names.size() > 1 ? "have" : "has",
                        with.file.swept.empty() ? "here, since" : "in the settings where",
                        reason));
    }
}

} // namespace

Scenario
ScenarioOf(ScenarioFile& file, Notes& notes)
{
    DrawValues(file, SeedOf(file));
    Notes said;
    ResolvedKeys given{file};
    Scenario scenario = ReadTables(given, said);
    if (const std::vector<FoundKey> idle = TakeIdleKeys(file, given.idle); !idle.empty())
    {
        // Read again, so that the resolved text holds no key that it would be refused for.
        said.clear();
        ResolvedKeys used{file};
        scenario = ReadTables(used, said);
        JudgeIdleKeys(idle, given, used, said);
    }
    scenario.given = given.text;
    notes.insert(notes.end(), said.begin(), said.end());
    return scenario;
}

} // namespace ns3::wsn
