// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/publish/data-sheet.h"

#include "datasets/audit/audit.h"
#include "datasets/audit/table-summary.h"
#include "datasets/table/features.h"
#include "datasets/table/lists.h"
#include "datasets/table/seeds.h"
#include "ids/evaluate/subset-scores.h"
#include "ids/preprocess/context.h"
#include "ids/provenance/provenance.h"
#include "jobs/campaign/merge.h"
#include "jobs/describe-table.h"
#include "jobs/json.h"
#include "support/job-folder.h"
#include "support/sha256.h"
#include "support/shell.h"

#include "ns3/wsn-version.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

using doc::Section;
using doc::Tabular;

/// A rule with a higher F1 gives its class away.
constexpr double GIVEAWAY_F1 = 0.95;

std::string
DescribeSplit(const Table& table, const Split& split, const SplitOptions& options)
{
    const std::string how =
        split.groups
            ? fmt::format("The rows were dealt by whole {}, of which there are {}, so that each "
                          "part has as even a share of every class as they allow.",
                          split.heldOut == "identical rows" ? "sets of identical rows"
                                                            : split.heldOut,
                          Show(*split.groups, Style::Count))
            : "The column track gives each run its part, and no seed is in two parts.";
    return how +
           (options.balance
                ? " Training rows were then left out at random, until all their classes "
                  "had as many. The other parts keep their classes' true shares."
                : "") +
           (table.Stated(REAL_ROWS_KEY).empty()
                ? " No row was added, and the data shows no sign of resampling."
                : " No row was added. The check for earlier resampling was turned off.");
}

Section
OriginSection(const TableFile& data, const Paths& sources, const std::string& command, Json& json)
{
    const Table& table = data.table;
    Section section{"How it was made"};
    if (const std::string version = table.Stated("wsn_ids_version"); !version.empty())
    {
        const std::size_t seeds = SeedsOf(table).size();
        section.Say(
            fmt::format("The rows were simulated by wsn-ids {} on ns-3 {}, from {} {}. A "
                        "row is one sensor in one round, and its truth comes from the simulation.",
                        version,
                        table.Stated("ns3_version"),
                        Show(seeds, Style::Count),
                        seeds == 1 ? "seed" : "seeds"));
    }
    if (const std::string view = ViewOf(table); !view.empty())
    {
        section.Say(view == REPORTED_VIEW
                        ? "The counters are those that the base station learned by radio, so they "
                          "may be missing or falsified."
                        : "The counters are the sensors' own true ones, which no base station "
                          "would know in full.");
    }
    std::vector<Tabular::Row> rows;
    for (const std::filesystem::path& path : sources)
    {
        rows.push_back({path.filename().string(), Sha256OfFile(path)});
        json["sources"].push_back({{"name", rows.back()[0]}, {"sha256", rows.back()[1]}});
    }
    section.Add(doc::Tabulate("The files that were split", {"File", "SHA-256"}, rows));
    const std::string made = table.Stated(COMMAND_KEY);
    const std::string folder = sources.front().parent_path();
    const std::string out = made.empty() || folder.empty() ? "" : " --out " + QuoteForShell(folder);
    section.Add(doc::Listing{"The command that simulates them", made + out});
    section.Add(doc::Listing{fmt::format("The command that splits them, with wsn-ids {}", VERSION),
                             command});
    json["source_command"] = OrNull(made);
    json["command"] = command;
    return section;
}

/// A row for each class, and a column for each of the parts.
Tabular
CountsTable(const std::string& title,
            const Column& labels,
            const std::vector<std::pair<std::string, ClassRowCounts>>& parts)
{
    Tabular::Row headings{"Class"};
    std::vector<Tabular::Row> rows = Transformed(CategoriesWithRows(labels), [](const auto& name) {
        return Tabular::Row{name};
    });
    Tabular::Row totals{"(all)"};
    for (const auto& [name, counts] : parts)
    {
        std::map<std::string, std::size_t> byClass(counts.begin(), counts.end());
        std::size_t total = 0;
        for (Tabular::Row& row : rows)
        {
            row.push_back(Show(byClass[row[0]], Style::Count));
            total += byClass[row[0]];
        }
        headings.push_back(name);
        totals.push_back(Show(total, Style::Count));
    }
    rows.push_back(totals);
    return doc::Tabulate(title, headings, rows);
}

/// Empty if the table has no tracks.
Tabular
TracksTable(const Table& table, Json& json)
{
    const Column* tracks = TrackColumnOf(table);
    if (tracks == nullptr)
    {
        return {};
    }
    const Table labels{{LabelsOf(table)}};
    std::vector<std::pair<std::string, ClassRowCounts>> counts;
    for (std::size_t code = 0; code < tracks->categories.size(); ++code)
    {
        const auto isOwn = [&](std::size_t row) { return tracks->values[row] == code; };
        counts.emplace_back(
            tracks->categories[code],
            CountClassRows(LabelsOf(labels.Select(RowsWhere(table.Rows(), isOwn)))));
        json["tracks"][counts.back().first] = ClassRowsJson(counts.back().second);
    }
    return CountsTable("Rows by track, before any balancing", LabelsOf(table), counts);
}

Section
ColumnsSection(const Table& table, Json& json)
{
    Section section{"Columns"};
    section.Say(
        "A model may learn only from the features. A key says which row it is, or under "
        "which conditions it was recorded. Truth is what a detector should find. An empty "
        "cell is a value that is not known, or that does not exist in that kind of network.");
    if (HasHistory(table))
    {
        section.Say(
            "The context features tell of a node's earlier rounds, so keep each node's rows "
            "together in any further split.");
    }
    Notes ignored;
    json["columns"] =
        DescribeColumns(table, Summarise(table, ignored), doc::Detail::Whole, section);
    return section;
}

Section
ShortcutsSection(const Table& table, Json& json)
{
    Section section{"Known shortcuts"};
    const Audit audit = AuditTable(table);
    std::vector<std::string> given;
    for (const ClassRule& rule : audit.rules ? audit.rules->byClass : std::vector<ClassRule>())
    {
        if (rule.f1 > GIVEAWAY_F1)
        {
            given.push_back(fmt::format("{} (by {})", rule.label, rule.column));
            json["given_away"].push_back(rule.label);
        }
    }
    section.Say(
        fmt::format("One column alone tells {} from the ordinary rows with an F1 above {}{}",
                    given.empty() ? "no class" : "these classes",
                    GIVEAWAY_F1,
                    given.empty() ? "." : fmt::format(": {}.", fmt::join(given, ", "))));
    section.Say("The rules below were found and scored on all rows, before they were split.");
    json.update(DescribeAudit(audit, table.Rows(), section));
    return section;
}

Section
CitationSection(const TableFile& data, Json& json)
{
    const std::map<std::string, const char*> owners{
        {"WSN-DS",
         "Almomani, Al-Kasasbeh and AL-Akhras (2016), who made and labelled WSN-DS. "
         "doi:10.1155/2016/4731953"},
        {"UNSW-NB15", "Moustafa and Slay (2015), who made and labelled UNSW-NB15"},
        {"NSL-KDD", "Tavallaee, Bagheri, Lu and Ghorbani (2009), who made NSL-KDD"}};
    std::vector<std::string> works;
    const auto owner = owners.find(data.table.Find("wsn_ds_id") ? "WSN-DS" : data.layout);
    if (owner != owners.end())
    {
        works.emplace_back(owner->second);
    }
    works.push_back(fmt::format("The wsn-ids project. wsn-ids: sensor networks under attack, and "
                                "their intrusion detectors, in ns-3. Version {}.",
                                VERSION));
    json["cite"] = works;
    Section section{"How to cite it", {doc::List{works}}};
    section.Say("Give the commands above and the checksum of the test part, so that readers know "
                "which rows were scored.");
    if (SeedsOf(data.table).empty())
    {
        section.Say("Nothing shows that wsn-ids simulated these rows. Credit whoever made and "
                    "labelled them, and read their terms before you pass the files on.");
    }
    return section;
}

} // namespace

DataSheet::DataSheet(const TableFile& data,
                     const Paths& sources,
                     const Split& split,
                     const SplitOptions& options,
                     const std::vector<SplitFile>& files,
                     const std::string& command)
    : summary("Parts and classes"),
      json{{"rows", data.table.Rows()},
           {"held_out", split.heldOut},
           {"view", OrNull(ViewOf(data.table))},
           {"given_away", Json::array()}}
{
    const Table& table = data.table;
    std::vector<std::pair<std::string, ClassRowCounts>> counts;
    std::vector<Tabular::Row> sums;
    for (const SplitFile& file : files)
    {
        json["files"][file.name] = {{"rows", file.rows},
                                    {"labels", ClassRowsJson(file.labels)},
                                    {"sha256", file.sha256},
                                    {"checksum", file.checksum}};
        counts.emplace_back(file.name, file.labels);
        sums.push_back({file.name, file.sha256, file.checksum});
    }
    summary.Say(DescribeSplit(table, split, options));
    summary.Add(CountsTable("Rows by file", LabelsOf(table), counts));
    Section parts = summary;
    parts.Add(split.groups ? Tabular() : TracksTable(table, json));

    document = {"Data sheet",
                fmt::format("These files were made from {} rows of {} classes, with {} features.",
                            Show(table.Rows(), Style::Count),
                            CategoriesWithRows(LabelsOf(table)).size(),
                            FeatureNames(table).size())};
    document.Add(OriginSection(data, sources, command, json));
    document.Add(parts);
    document.Add(ColumnsSection(table, json));
    document.Add(ShortcutsSection(table, json));
    document.Add(
        {"Checksums",
         {doc::Sentence{fmt::format(
              "'sha256sum -c {}' checks the files. The checksum of the values, which "
              "'wsn-ids inspect' prints, is the same in every format and on every system.",
              SUMS_FILE)},
          doc::Tabulate("", {"File", "SHA-256 of the file", "Checksum of the values"}, sums)}});
    document.Add(CitationSection(data, json));
    document.Add({"What was simulated",
                  {doc::Listing{"The scenario, with every default", table.Stated("scenario")},
                   doc::Listing{"The campaign", table.Stated(CAMPAIGN_KEY)},
                   doc::Listing{"The files that it extends", table.Stated("campaign_bases")}}});
}

} // namespace ns3::wsn
