// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/names.h"
#include "helper/scenario/attribute-keys.h"
#include "test/harness/harness.h"

#include "ns3/wsn-scenario.h"

#include "ns3/double.h"
#include "ns3/nstime.h"

#include <fmt/format.h>

#include <fstream>

namespace ns3::wsn::test
{
namespace
{

constexpr const char* PREAMBLE = R"(# Attributes and trace sources

Generated from the code: `WSN_IDS_UPDATE_DOCS=1 ./wsn-ids test -R AttributesDoc` writes this page.

A program sets an attribute through a helper, `Config::SetDefault` or the command line, as in
`--ns3::wsn::Battery::InitialJ=5`. A [scenario](scenarios.md) sets it by its key, with times in
seconds. [Using the module from C++](../guides/programs.md) has the `Config` paths.
)";

std::string
SectionOf(const TypeId& type, const std::string& attribute)
{
    if (attribute == "Rounds" || IsAmong(attribute, TRAFFIC_ATTRIBUTES))
    {
        return attribute == "Rounds" ? "" : "traffic.";
    }
    const std::map<std::string, std::string> byWord{{"Attack", "attack."},
                                                    {"Battery", "energy."},
                                                    {"EnergyModel", "energy."},
                                                    {"Election", "protocol."},
                                                    {"Network", "protocol."},
                                                    {"::Routing", "routing."},
                                                    {"Detector", "ids."},
                                                    {"Quarantine", "ids."}};
    for (const auto& [word, section] : byWord)
    {
        if (type.GetName().find(word) != std::string::npos)
        {
            return section;
        }
    }
    return "radio.";
}

std::string
DescribeAttribute(const TypeId& type, const TypeId::AttributeInformation& attribute)
{
    std::string key = attribute.name == "BroadcastRangeM" ? "" : ScenarioKey(attribute);
    key = key.empty() ? "" : fmt::format("`{}{}`", SectionOf(type, attribute.name), key);
    std::string value = attribute.originalInitialValue->SerializeToString(attribute.checker);
    std::string range = attribute.checker->HasUnderlyingTypeInformation()
                            ? attribute.checker->GetUnderlyingTypeInformation()
                            : "";
    const std::size_t space = range.find(' ');
    const std::size_t colon = range.find(':', space);
    if (colon == std::string::npos || range.find("Ptr<") != std::string::npos)
    {
        value = range.find("Ptr<") != std::string::npos ? "none" : value;
        range = "";
    }
    else
    {
        const bool isTime = range.rfind("Time", 0) == 0;
        const auto show = [&](const std::string& text) {
            return isTime ? fmt::format("{:g} s", Time(text).GetSeconds()) : text;
        };
        value = show(value);
        range = show(range.substr(space + 1, colon - space - 1)) + " to " +
                show(range.substr(colon + 1));
    }
    return fmt::format("| `{}` | {} | {} | {} | {} |\n",
                       attribute.name,
                       key,
                       value,
                       range,
                       attribute.help);
}

std::string
DescribeTypes()
{
    std::map<std::string, TypeId> types;
    for (uint16_t i = 0; i < TypeId::GetRegisteredN(); ++i)
    {
        const TypeId type = TypeId::GetRegistered(i);
        if (type.GetGroupName() == "WsnIds" && type.GetAttributeN() + type.GetTraceSourceN() > 0)
        {
            types.emplace(type.GetName(), type);
        }
    }
    std::string page = PREAMBLE;
    for (const auto& [name, type] : types)
    {
        page += fmt::format("\n## {}\n", name);
        for (std::size_t i = 0; i < type.GetAttributeN(); ++i)
        {
            page += i == 0 ? "\n| Attribute | Scenario key | Default | Range | Meaning "
                             "|\n|---|---|---|---|---|\n"
                           : "";
            page += DescribeAttribute(type, type.GetAttribute(i));
        }
        for (std::size_t i = 0; i < type.GetTraceSourceN(); ++i)
        {
            const TypeId::TraceSourceInformation source = type.GetTraceSource(i);
            page += i == 0 ? "\n| Trace source | Signature | Fires when |\n|---|---|---|\n" : "";
            page +=
                fmt::format("| `{}` | `{}` | {} |\n", source.name, source.callback, source.help);
        }
    }
    return page;
}

TEST(AttributesDoc, IsCurrent)
{
    const std::string page = DescribeTypes();
    if (std::getenv("WSN_IDS_UPDATE_DOCS") != nullptr)
    {
        std::ofstream(SourcePath("doc/reference/attributes.md")) << page;
    }
    EXPECT_THAT(
        page,
        testing::HasSubstr("| `DropProbability` | `attack.drop_probability` | 0.5 | 0 to 1 |"));
    EXPECT_EQ(ReadFile(SourcePath("doc/reference/attributes.md")), page);
}

} // namespace
} // namespace ns3::wsn::test
