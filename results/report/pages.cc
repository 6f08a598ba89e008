// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages.h"

namespace ns3::wsn::doc
{
namespace
{

Document
ComposeKind(const StoredResults& results, Detail detail)
{
    switch (results.Kind())
    {
    case ResultKind::Run:
        return ComposeRun(results, detail);
    case ResultKind::Sweep:
        return ComposeSweep(results, detail);
    case ResultKind::Evaluate:
        return ComposeEvaluation(results, detail);
    case ResultKind::Explain:
        return ComposeExplanation(results, detail);
    case ResultKind::Mlstl:
        return ComposeMlstl(results, detail);
    default:
        return ComposeDcnnSa(results, detail);
    }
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
    section.Add(Tabulate({"settings",
                          "Settings and versions",
                          "",
                          results.Query("SELECT key, value FROM info WHERE key NOT IN ('command', "
                                        "'scenario', 'campaign', 'sentence', 'conclusion') "
                                        "ORDER BY rowid")},
                         {{"Key"}, {"Value"}}));
    if (const std::string command = results.Info("command"); !command.empty())
    {
        section.blocks.emplace_back(Listing{"The command", command});
    }
    return section;
}

} // namespace

Document
Compose(const StoredResults& results, Detail detail)
{
    Document document = ComposeKind(results, detail);
    if (detail == Detail::Whole)
    {
        document.Add(NotesSection(results));
        document.Add(SettingsSection(results));
    }
    return document;
}

} // namespace ns3::wsn::doc
