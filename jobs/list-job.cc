// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/catalogue.h"

#include <fmt/format.h>

namespace ns3::wsn
{
namespace
{

Json
SettingsJson(const std::vector<Setting>& own, const std::vector<Setting>& shared)
{
    Json json = Json::object();
    for (const std::vector<Setting>* settings : {&own, &shared})
    {
        for (const Setting& setting : *settings)
        {
            json[setting.key] = {{"value", setting.value},
                                 {"takes", setting.takes},
                                 {"help", setting.help}};
        }
    }
    return json;
}

std::string
JoinSettings(const std::vector<Setting>& settings)
{
    std::string text;
    for (const Setting& setting : settings)
    {
        text += fmt::format("{}={} ", setting.key, setting.value);
    }
    return text;
}

/// A scenario's own comment says more than its many keys would.
doc::Facts
Overview(const CatalogueGroup& group)
{
    doc::Facts facts;
    for (const CatalogueGroup::Item& item : group.items)
    {
        facts.items.emplace_back(item.name,
                                 (group.kind == SCENARIOS_KIND ? "" : JoinSettings(item.settings)) +
                                     item.summary);
    }
    facts.Add("(all)", JoinSettings(group.shared));
    return facts;
}

doc::Facts
DescribeSettings(const std::string& title, const std::vector<Setting>& settings)
{
    doc::Facts facts{title};
    for (const auto& [key, value, takes, help] : settings)
    {
        facts.items.emplace_back(key,
                                 fmt::format("{}{}{}",
                                             value,
                                             takes.empty() ? "" : " (" + takes + ")",
                                             help.empty() ? "" : ". " + help));
    }
    return facts;
}

void
AddDetails(const CatalogueGroup& group, doc::Section& section)
{
    for (const CatalogueGroup::Item& item : group.items)
    {
        doc::Facts heading{item.name};
        heading.Add("", item.summary);
        section.Add(heading);
        section.Add(DescribeSettings("", item.settings));
    }
    if (!group.shared.empty())
    {
        section.Add(DescribeSettings(fmt::format("(all {})", group.kind), group.shared));
    }
}

} // namespace

JobOutput
ListJob::Run(Notes& /*notes*/) const
{
    const std::vector<CatalogueGroup> all = ListCatalogue();
    Json json = Json::object();
    doc::Section section{"What there is to choose"};
    for (const CatalogueGroup& group : name.empty() ? all : PickFromCatalogue(all, name))
    {
        for (const CatalogueGroup::Item& item : group.items)
        {
            json[group.kind][item.name] = {{"summary", item.summary},
                                           {"settings", SettingsJson(item.settings, group.shared)}};
        }
        section.Say(fmt::format("{}: wsn-ids {}", group.kind, group.usage));
        name.empty() ? section.Add(Overview(group)) : AddDetails(group, section);
    }
    if (name.empty())
    {
        section.Say(
            "For ranges and meanings: wsn-ids list NAME, as in 'list grayhole' or 'list models'.");
    }
    return JobOutput(json, section);
}

} // namespace ns3::wsn
