// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-version.h"

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

namespace ns3::wsn::report
{
namespace
{

Document
PageOfJob(const StoredResults& results)
{
    const std::string command = results.Info("command");
    for (const auto& [verb, page] : {std::pair{"run", &RunPage},
                                     {"sweep", &SweepPage},
                                     {"evaluate", &EvaluatePage},
                                     {"explain", &ExplainPage},
                                     {"reproduce mlstl", &MlstlPage},
                                     {"reproduce dcnn-sa", &DcnnSaPage}})
    {
        if (boost::starts_with(command, fmt::format("wsn-ids {} ", verb)))
        {
            return page(results);
        }
    }
    throw Error(fmt::format(
        "{}: wsn-ids {} has no report for the results of '{}'. Use the version that stored them.",
        results.Path(),
        VERSION,
        command));
}

Section
NotesSection(const StoredResults& results)
{
    Section section{"Notes"};
    if (results.Has("notes"))
    {
        List notes{results.Texts("SELECT note FROM notes ORDER BY rowid")};
        if (!notes.items.empty())
        {
            section.blocks.emplace_back(std::move(notes));
        }
    }
    return section;
}

Section
SettingsSection(const StoredResults& results)
{
    Section section{"How to repeat it"};
    for (const auto& [key, title] :
         {std::pair{"scenario", "The scenario, with every default"}, {"campaign", "The campaign"}})
    {
        if (const std::string text = results.InfoOrEmpty(key); !text.empty())
        {
            section.blocks.emplace_back(Listing{title, text});
        }
    }
    section.Add(Grid{{"settings",
                      "Settings and versions",
                      "",
                      results.Query("SELECT key, value FROM info WHERE key NOT IN ('command', "
                                    "'scenario', 'campaign', 'sentence', 'conclusion') "
                                    "ORDER BY rowid")},
                     {{"Key"}, {"Value"}}});
    section.blocks.emplace_back(Listing{"The command", results.Info("command")});
    return section;
}

} // namespace

Document
Compose(const StoredResults& results)
{
    Document document = PageOfJob(results);
    document.Add(NotesSection(results));
    document.Add(SettingsSection(results));
    return document;
}

} // namespace ns3::wsn::report
