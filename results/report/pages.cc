// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages/parts.h"

namespace ns3::wsn::doc
{

Document
Compose(const StoredResults& results, Detail detail)
{
    const std::map<ResultKind, decltype(&Compose)> composers{
        {ResultKind::Run, &ComposeRun},
        {ResultKind::Sweep, &ComposeSweep},
        {ResultKind::Evaluate, &ComposeEvaluation},
        {ResultKind::Explain, &ComposeExplanation},
        {ResultKind::Benchmark, &ComposeBenchmark},
        {ResultKind::Mlstl, &ComposeMlstl},
        {ResultKind::DcnnSa, &ComposeDcnnSa}};
    Document document = composers.at(results.Kind())(results, detail);
    if (detail == Detail::Brief)
    {
        return document;
    }
    if (results.Has("notes"))
    {
        document.Add({"Notes", {List{results.Texts("SELECT note FROM notes ORDER BY rowid")}}});
    }
    const Table settings =
        results.Query("SELECT key, value FROM info WHERE key NOT IN ('command', 'scenario', "
                      "'campaign', 'overrides', 'sentence', 'conclusion') ORDER BY rowid");
    document.Add(
        {"How to repeat it",
         {Listing{"The scenario, with every default", results.InfoOrEmpty("scenario")},
          Listing{"What the command line changed in the campaign",
                  results.InfoOrEmpty("overrides")},
          Listing{results.InfoOrEmpty("overrides").empty()
                      ? "The campaign"
                      : "The campaign's file, before those changes",
                  results.InfoOrEmpty("campaign")},
          Tabulate({"settings", "Settings and versions", "", settings}, {{"Key"}, {"Value"}}),
          Listing{"The command", results.Info("command")}}});
    return document;
}

} // namespace ns3::wsn::doc
