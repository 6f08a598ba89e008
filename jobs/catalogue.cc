// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/catalogue.h"

#include "helper/scenario/attribute-keys.h"
#include "helper/scenario/key-reader.h"
#include "helper/scenario/shipped-scenarios.h"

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

CatalogueGroup
ListScenarios()
{
    CatalogueGroup group{SCENARIOS_KIND, "run NAME --set KEY=VALUE, or sweep NAME for a campaign"};
    for (const std::filesystem::path& path : ShippedScenarios())
    {
        const ScenarioFile file = ReadScenarioFile(path, {});
        CatalogueGroup::Item item{path.stem().string(),
                                  (file.root.contains("sweep") ? "(Campaign.) " : "") +
                                      Summarise(file.texts.front())};
        Flatten(file, file.root, "", item.settings);
        group.items.push_back(std::move(item));
    }
    return group;
}

/// The types of a section of a scenario, whose attributes are its keys.
using SectionTypes = std::map<std::string, std::vector<TypeId>>;

/// The keys and defaults are those that the reader resolves when `selector` is set to `name`, so
/// they are exactly what a scenario takes.
CatalogueGroup::Item
Resolve(const std::string& selector, const std::string& name, const SectionTypes& sections)
{
    Notes ignored;
    std::vector<std::string> overrides{selector + "=" + Quote(name)};
    if (sections.count("attack") > 0)
    {
        overrides.emplace_back("routing.name=rpl"); // under which every attack has all its keys
    }
    ScenarioFile empty = ReadScenarioFile(name, overrides, {""});
    const ScenarioFile file = ReadScenarioFile(name, {}, {ScenarioOf(empty, ignored).resolved});
    std::vector<Setting> resolved;
    Flatten(file, file.root, "", resolved);

    CatalogueGroup::Item item{name};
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

CatalogueGroup
WithSharedApart(CatalogueGroup group)
{
    const std::vector<Setting> ofFirst = group.items.at(0).settings;
    for (const Setting& one : ofFirst)
    {
        const auto alike = [&](const Setting& other) {
            return std::tie(one.key, one.value, one.takes, one.help) ==
                   std::tie(other.key, other.value, other.takes, other.help);
        };
        const auto hasIt = [&](const CatalogueGroup::Item& item) {
            return std::any_of(item.settings.begin(), item.settings.end(), alike);
        };
        if (std::all_of(group.items.begin(), group.items.end(), hasIt))
        {
            group.shared.push_back(one);
            for (CatalogueGroup::Item& item : group.items)
            {
                item.settings.erase(
                    std::find_if(item.settings.begin(), item.settings.end(), alike));
            }
        }
    }
    return group;
}

CatalogueGroup
ListChoices(const char* kind,
            const std::string& selector,
            const std::map<std::string, SectionTypes>& choices)
{
    CatalogueGroup group{kind, fmt::format("run SCENARIO --set {}=NAME --set KEY=VALUE", selector)};
    for (const auto& [name, sections] : choices)
    {
        group.items.push_back(Resolve(selector, name, sections));
    }
    return WithSharedApart(std::move(group));
}

/// They take a model's place in a simulation.
CatalogueGroup
ListJudges()
{
    CatalogueGroup group{"judges", "run SCENARIO --set ids.model=NAME"};
    for (const std::string& name : JudgeNames())
    {
        ParamReader params(name, {});
        FindJudgeFactory(name)(params);
        group.items.push_back({name, "", params.Settings()});
    }
    return group;
}

CatalogueGroup
ListModels()
{
    CatalogueGroup group{"models", "evaluate DATA --model NAME --param KEY=VALUE"};
    for (const std::string& name : ClassifierNames())
    {
        group.items.push_back({name, WhyUnavailable(name), ClassifierSettings(name)});
    }
    return group;
}

} // namespace

std::vector<CatalogueGroup>
ListCatalogue()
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
    const SectionTypes routing{{"routing", {Routing::GetTypeId()}}};
    const SectionTypes field{{"field", {}}, {"trace", {}}};
    return {ListScenarios(),
            ListChoices("layouts", "field.layout", {{"grid", field}, {"uniform", field}}),
            ListChoices("attacks", "attack.type", attacks),
            ListChoices("protocols", "protocol.name", protocols),
            ListChoices("routings", "routing.name", {{"none", routing}, {"rpl", routing}}),
            ListChoices("radios", "radio.model", radios),
            ListModels(),
            ListJudges()};
}

std::vector<CatalogueGroup>
PickFromCatalogue(const std::vector<CatalogueGroup>& catalogue, const std::string& name)
{
    std::vector<CatalogueGroup> picked;
    std::set<std::string> known;
    for (const CatalogueGroup& group : catalogue)
    {
        CatalogueGroup part{group.kind, group.usage, {}, group.shared};
        known.insert(group.kind);
        for (const CatalogueGroup::Item& item : group.items)
        {
            known.insert(item.name);
            if (name == group.kind || name == item.name)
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
