// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/terminal.h"
#include "cli/verb.h"
#include "helper/scenario/shipped-scenarios.h"
#include "jobs/catalogue.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ns3::wsn::cli
{
namespace
{

using Rows = std::vector<std::vector<std::string>>;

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
Assignments(const std::vector<Setting>& settings)
{
    std::string text;
    for (const Setting& setting : settings)
    {
        text += fmt::format("{}={} ", setting.key, setting.value);
    }
    return text;
}

/// A scenario's own comment says more than its many keys would.
std::string
Overview(const Shelf& shelf)
{
    Rows rows;
    for (const Shelf::Item& item : shelf.items)
    {
        rows.push_back(
            {item.name,
             (shelf.kind == SCENARIOS_KIND ? "" : Assignments(item.settings)) + item.summary});
    }
    if (!shelf.shared.empty())
    {
        rows.push_back({"(all)", Assignments(shelf.shared)});
    }
    return AlignProse(rows);
}

std::string
Tabulate(const std::string& title, const std::vector<Setting>& settings)
{
    Rows rows;
    for (const Setting& setting : settings)
    {
        rows.push_back({setting.key,
                        setting.value + (setting.takes.empty() ? "" : " (" + setting.takes + ")") +
                            (setting.help.empty() ? "" : ". " + setting.help)});
    }
    return "\n" + title + AlignProse(rows);
}

std::string
Details(const Shelf& shelf)
{
    std::string text;
    for (const Shelf::Item& item : shelf.items)
    {
        text +=
            Tabulate(item.name + "\n" + (item.summary.empty() ? "" : AlignProse({{item.summary}})),
                     item.settings);
    }
    return shelf.shared.empty()
               ? text
               : text + Tabulate(fmt::format("(all {})\n", shelf.kind), shelf.shared);
}

class ListVerb : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        arguments.Text("NAME",
                       m_name,
                       "A kind, such as attacks, or one of its names, to show in full");
    }

    void Run(Json& json, std::string& text, Notes& /*notes*/) override
    {
        const std::vector<Shelf> all = ListCatalogue(ShippedScenarios());
        for (const Shelf& shelf : m_name.empty() ? all : PickFromCatalogue(all, m_name))
        {
            for (const Shelf::Item& item : shelf.items)
            {
                json[shelf.kind][item.name] = {
                    {"summary", item.summary},
                    {"settings", SettingsJson(item.settings, shelf.shared)}};
            }
            text += fmt::format("{}{}: wsn-ids {}\n{}",
                                text.empty() ? "" : "\n",
                                shelf.kind,
                                shelf.usage,
                                m_name.empty() ? Overview(shelf) : Details(shelf));
        }
        if (m_name.empty())
        {
            text += "\nFor ranges and meanings: wsn-ids list NAME, as in 'list grayhole' or 'list "
                    "models'.\n";
        }
    }

  private:
    std::string m_name;
};

const RegisterVerb<ListVerb> g_list(
    "list",
    "Show the scenarios, layouts, attacks, protocols, radios and models, with their settings",
    "list grayhole");

} // namespace
} // namespace ns3::wsn::cli
