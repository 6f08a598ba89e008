// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/catalogue.h"

#include "helper/scenario/section.h"

#include "ns3/wsn-attack.h"
#include "ns3/wsn-election.h"
#include "ns3/wsn-judges.h"
#include "ns3/wsn-leach-network.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

namespace ns3::wsn
{
namespace
{

/// Adds every value in the table, in the files' order, under its key for `--set`.
void
Flatten(const ScenarioFile& file,
        const toml::table& table,
        const std::string& prefix,
        std::vector<Setting>& settings)
{
    std::vector<std::pair<std::string, const toml::node*>> entries;
    for (const auto& [key, node] : table)
    {
        entries.emplace_back(prefix + std::string(key.str()), &node);
    }
    std::sort(entries.begin(), entries.end(), [&](const auto& a, const auto& b) {
        return file.Precedes(*a.second, *b.second);
    });
    for (const auto& [key, node] : entries)
    {
        if (node->is_table())
        {
            Flatten(file, *node->as_table(), key + ".", settings);
        }
        else if (node->is_array_of_tables())
        {
            const toml::array& blocks = *node->as_array();
            for (std::size_t i = 0; i < blocks.size(); ++i)
            {
                Flatten(file,
                        *blocks[i].as_table(),
                        blocks.size() == 1 ? key + "." : fmt::format("{}.{}.", key, i),
                        settings);
            }
        }
        else
        {
            settings.push_back({key, ShowValue(*node, 10)}); // a Time is not exact in seconds
        }
    }
}

/// The comment with which the file opens.
std::string
Summarise(const std::string& text)
{
    std::istringstream lines(text);
    std::string comment;
    for (std::string line; std::getline(lines, line) && line.rfind("# ", 0) == 0;)
    {
        comment += line.substr(2) + " ";
    }
    return comment.substr(0, comment.empty() ? 0 : comment.size() - 1);
}

Shelf
ListScenarios(const std::vector<std::filesystem::path>& paths)
{
    Shelf shelf{SCENARIOS_KIND, "run NAME --set KEY=VALUE, or sweep NAME for a campaign", {}};
    for (const std::filesystem::path& path : paths)
    {
        const ScenarioFile file = ReadScenarioFile(path, {});
        Shelf::Item item{path.stem().string(),
                         (file.root.contains("sweep") ? "(Campaign.) " : "") +
                             Summarise(file.texts.front()),
                         {}};
        Flatten(file, file.root, "", item.settings);
        shelf.items.push_back(std::move(item));
    }
    return shelf;
}

/// The types of a section of a scenario, whose attributes are its keys.
using SectionTypes = std::map<std::string, std::vector<TypeId>>;

/// The keys and defaults are those that the reader resolves when `selector` is set to `name`, so
/// they are exactly what a scenario takes.
Shelf::Item
Resolve(const std::string& selector, const std::string& name, const SectionTypes& sections)
{
    Notes ignored;
    ScenarioFile empty = ReadScenarioFile(name, {selector + "=" + Quote(name)}, {""});
    const ScenarioFile file = ReadScenarioFile(name, {}, {ScenarioOf(empty, ignored).resolved});
    std::vector<Setting> resolved;
    Flatten(file, file.root, "", resolved);

    Shelf::Item item{name, "", {}};
    for (Setting& setting : resolved)
    {
        const auto section = sections.find(SplitKey(setting.key).front());
        if (section == sections.end() || setting.key == selector)
        {
            continue;
        }
        for (const TypeId& type : section->second)
        {
            DescribeKey(type, SplitKey(setting.key).back(), setting);
        }
        item.settings.push_back(setting);
    }
    return item;
}

Shelf
WithSharedApart(Shelf shelf)
{
    const auto alike = [](const Setting& one) {
        return [&one](const Setting& other) {
            return std::tie(one.key, one.value, one.takes, one.help) ==
                   std::tie(other.key, other.value, other.takes, other.help);
        };
    };
    for (const Setting& setting : shelf.items.at(0).settings)
    {
        if (std::all_of(shelf.items.begin(), shelf.items.end(), [&](const Shelf::Item& item) {
                return std::any_of(item.settings.begin(), item.settings.end(), alike(setting));
            }))
        {
            shelf.shared.push_back(setting);
        }
    }
    for (const Setting& setting : shelf.shared)
    {
        for (Shelf::Item& item : shelf.items)
        {
            std::vector<Setting>& own = item.settings;
            own.erase(std::find_if(own.begin(), own.end(), alike(setting)));
        }
    }
    return shelf;
}

Shelf
ListChoices(const char* kind,
            const std::string& selector,
            const std::map<std::string, SectionTypes>& choices)
{
    Shelf shelf{kind, fmt::format("run SCENARIO --set {}=NAME --set KEY=VALUE", selector), {}};
    for (const auto& [name, sections] : choices)
    {
        shelf.items.push_back(Resolve(selector, name, sections));
    }
    return WithSharedApart(std::move(shelf));
}

/// They take a model's place in a simulation, and have no settings of their own.
Shelf
ListJudges()
{
    Shelf shelf{"judges", "run SCENARIO --set ids.model=NAME", {}};
    for (const auto& judge : FindJudgeTypes())
    {
        shelf.items.push_back({judge.first, "", {}});
    }
    return shelf;
}

Shelf
ListModels()
{
    Shelf shelf{"models", "evaluate DATA --model NAME --param KEY=VALUE", {}};
    for (const std::string& name : ClassifierNames())
    {
        shelf.items.push_back({name, WhyUnavailable(name), ClassifierSettings(name)});
    }
    return shelf;
}

} // namespace

std::vector<Shelf>
ListCatalogue(const std::vector<std::filesystem::path>& scenarios)
{
    std::map<std::string, SectionTypes> attacks;
    for (const auto& [name, type] : FindAttackTypes())
    {
        attacks[name] = {{"attack", {type}}};
    }
    std::map<std::string, SectionTypes> protocols;
    for (const auto& [name, type] : FindElectionTypes())
    {
        protocols[name] = {{"protocol", {type, LeachNetwork::GetTypeId()}}};
    }
    std::map<std::string, SectionTypes> radios;
    for (std::size_t model = 0; model < RADIO_MODEL_NAMES.size(); ++model)
    {
        const RadioHelper helper(static_cast<RadioModel>(model));
        radios[RADIO_MODEL_NAMES[model]] = {{"radio", helper.GetRadioTypes()},
                                            {"energy", helper.GetEnergyTypes()}};
    }
    const SectionTypes field{{"field", {}}, {"trace", {}}};
    return {ListScenarios(scenarios),
            ListChoices("layouts", "field.layout", {{"grid", field}, {"uniform", field}}),
            ListChoices("attacks", "attack.type", attacks),
            ListChoices("protocols", "protocol.name", protocols),
            ListChoices("radios", "radio.model", radios),
            ListModels(),
            ListJudges()};
}

std::vector<Shelf>
PickFromCatalogue(const std::vector<Shelf>& catalogue, const std::string& name)
{
    std::vector<Shelf> picked;
    std::set<std::string> known;
    for (const Shelf& shelf : catalogue)
    {
        Shelf part{shelf.kind, shelf.usage, {}, shelf.shared};
        known.insert(shelf.kind);
        for (const Shelf::Item& item : shelf.items)
        {
            known.insert(item.name);
            if (name == shelf.kind || name == item.name)
            {
                part.items.push_back(item);
            }
        }
        if (!part.items.empty())
        {
            picked.push_back(std::move(part));
        }
    }
    if (picked.empty())
    {
        throw Error(DescribeUnknown("name", name, {known.begin(), known.end()}));
    }
    return picked;
}

} // namespace ns3::wsn
