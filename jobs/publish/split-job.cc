// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/audit/audit.h"
#include "datasets/formats/formats.h"
#include "datasets/table/features.h"
#include "datasets/table/groups.h"
#include "datasets/table/row-timing.h"
#include "datasets/table/seeds.h"
#include "ids/evaluate/folds.h"
#include "ids/preprocess/context.h"
#include "ids/provenance/provenance.h"
#include "jobs/data-jobs.h"
#include "jobs/publish/data-sheet.h"
#include "results/report/writers.h"
#include "support/job-folder.h"
#include "support/progress.h"
#include "support/sha256.h"
#include "support/text-file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

/// By these, `score` matches verdicts with rows. Those of an earlier split stay.
void
NumberRows(Table& table)
{
    if (const Column* own = table.Find(ROW_ID_COLUMN))
    {
        if (GroupBy(*own).count < table.Rows())
        {
            throw Error(fmt::format("{}: the parts need the name of column '{}' to number their "
                                    "rows, and it repeats values here. Rename that column.",
                                    table.source,
                                    ROW_ID_COLUMN));
        }
        return;
    }
    table.columns.insert(table.columns.begin(), RowIdColumn(table.Rows()));
}

TableFile
ReadRowsToSplit(const SplitJob& job, Notes& notes)
{
    TableFile file = ReadTableFiles(job.data.paths, {job.data.label}, notes);
    Table& table = file.table;
    const std::size_t inFile = table.columns.size();
    if (job.context)
    {
        table = ContextStage().Apply(std::move(table));
    }
    const Table before = table.Select({});
    job.data.roles.Apply(table, inFile);
    const std::string group = table.Stated(GROUP_KEY);
    // They go, since CSV could not say that they are no features.
    const auto isDropped = [&](const Column& column) {
        return column.role != before.Get(column.name).role && column.role != Role::Feature &&
               column.name != group;
    };
    table.columns.erase(std::remove_if(table.columns.begin(), table.columns.end(), isDropped),
                        table.columns.end());
    NumberRows(table);
    if (!ViewOf(table).empty() && !SeedsOf(table).empty())
    {
        AddSeedColumns(table, HasRngSeeds(table));
        MoveTimingToRows(table); // where CSV has room for it too
    }
    if (!job.data.classes.empty())
    {
        RequireClasses(table, job.data.classes);
        table = RowsOfClasses(std::move(table), job.data.classes);
        RemoveTiming(table);
    }
    if (job.data.realRows)
    {
        table.metadata[REAL_ROWS_KEY] = "1";
    }
    TaskToLearn(table, Task::Multiclass);
    RequireScorable(table);
    return file;
}

SplitFile
WritePart(const Table& table, const Split::Part& part, const std::filesystem::path& path)
{
    Table rows = table.Select(part.rows);
    rows.metadata.erase(GROUP_KEY);
    if (rows.metadata.count(SEED_KEY) > 0)
    {
        rows.metadata[SEED_KEY] = fmt::to_string(fmt::join(SeedsOf(rows), " "));
    }
    if (!part.hasWholeRounds)
    {
        RemoveTiming(rows);
    }
    WriteTable(rows, path);
    return {path.filename(),
            rows.Rows(),
            CountClassRows(LabelsOf(rows)),
            Sha256OfFile(path),
            ChecksumOfValues(rows)};
}

} // namespace

JobOutput
SplitJob::Run(Notes& notes) const
{
    PendingFolder folder(destination.out, "split", destination.force, data.paths);
    const TableFile source = ReadRowsToSplit(*this, notes);
    const Split split = MakeSplit(source.table, options, notes);

    Progress progress("Writing", split.parts.size() + 1);
    std::vector<SplitFile> files;
    FileNames names{SHEET_FILE, SHEET_JSON_FILE, SUMS_FILE};
    std::string sums;
    for (const Split::Part& part : split.parts)
    {
        const std::filesystem::path path = folder.Path(part.name + "." + format);
        const SplitFile& file = files.emplace_back(WritePart(source.table, part, path));
        names.emplace_back(file.name);
        sums += fmt::format("{}  {}\n", file.sha256, file.name);
        progress.Advance();
    }
    DataSheet sheet(source, data.paths, split, options, files, destination.command);
    WritePendingText(folder.Path(SHEET_FILE), doc::Markdown(sheet.document));
    WritePendingText(folder.Path(SHEET_JSON_FILE), JobOutput(sheet.json).JsonText({}));
    WritePendingText(folder.Path(SUMS_FILE), sums);
    WriteFileNames(folder.Path(SPLIT_FILES_LIST), names);

    const std::filesystem::path out = folder.Commit();
    sheet.json["out"] = out.string();
    sheet.summary.Say(
        fmt::format("Wrote them in {}. {} describes them.", out.string(), SHEET_FILE));
    return JobOutput(sheet.json, sheet.summary);
}

} // namespace ns3::wsn
