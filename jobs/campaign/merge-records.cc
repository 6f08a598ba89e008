// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/stored.h"
#include "datasets/table/groups.h"
#include "datasets/table/seeds.h"
#include "jobs/campaign/merge.h"
#include "support/job-folder.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

void
SetRun(Table& table, std::size_t run)
{
    if (table.Find(RUN_COLUMN) == nullptr)
    {
        const std::size_t rows = table.Rows();
        table.columns.insert(table.columns.begin(), EmptyRecords().Get(RUN_COLUMN));
        table.columns.front().values.resize(rows);
    }
    std::vector<double>& values = table.Get(RUN_COLUMN).values;
    std::fill(values.begin(), values.end(), run);
}

} // namespace

RecordsMerger::RecordsMerger(const Workspace& workspace, fs::path path)
    : m_workspace(workspace),
      m_campaign(workspace.GetCampaign()),
      m_path(std::move(path))
{
}

void
RecordsMerger::CatchUp()
{
    while (m_next < m_campaign.runs.size() && fs::exists(m_workspace.FolderOf(m_next)))
    {
        Add(m_next++);
    }
}

void
RecordsMerger::Add(std::size_t run)
{
    const fs::path file = m_workspace.FolderOf(run) / m_path.filename();
    if (file.filename() == REPORTED_FILE && !fs::exists(file))
    {
        return; // its sensors did not report
    }
    Tables tables = ReadHdf5(file, Wanted::AllTables);
    Table& records = tables.at(RECORDS_TABLE);
    if (m_runs.empty())
    {
        m_writer.emplace(m_path);
        m_metadata = records.metadata;
    }
    KeepSharedMetadata(m_metadata, std::exchange(records.metadata, {}));
    Column seeds = SeedColumns().front();
    seeds.values.assign(records.Rows(), m_campaign.runs[run].seed);
    records.columns.insert(records.columns.begin() + 1, std::move(seeds));
    for (auto& [name, table] : tables)
    {
        SetRun(table, run);
        m_writer->Append(name, table);
    }
    for (const auto& [label, rows] : records.Get(LABEL_COLUMN).CountCategories())
    {
        const std::size_t code = m_labels.Intern(label);
        m_labels.values.resize(m_labels.categories.size());
        m_labels.values[code] += rows;
    }
    m_runs.push_back(run);
    m_schema = records.Select({});
}

void
RecordsMerger::Close(Notes& notes)
{
    while (m_next < m_campaign.runs.size())
    {
        Add(m_next++);
    }
    if (!m_writer)
    {
        return;
    }
    m_writer->Append("runs", RunsTable());
    m_writer->Append("scenarios", m_campaign.Scenarios());
    m_schema.metadata = m_metadata;
    m_schema.metadata.erase("scenario");
    m_schema.metadata[SEED_KEY] = m_campaign.ListSeeds();
    m_schema.metadata[CAMPAIGN_KEY] = m_campaign.texts.front();
    if (DropPartialTiming(m_schema.metadata))
    {
        notes.push_back(fmt::format("the runs differ in the timing of their rounds, so {} "
                                    "states none, and --context cannot be used on it.",
                                    m_path.filename().string()));
    }
    m_writer->Append(RECORDS_TABLE, m_schema);
    m_writer->Close();
}

ClassRowCounts
RecordsMerger::CountRecords() const
{
    ClassRowCounts counts;
    for (std::size_t code = 0; code < m_labels.categories.size(); ++code)
    {
        if (const auto rows = static_cast<std::size_t>(m_labels.values[code]); rows > 0)
        {
            counts.emplace_back(m_labels.categories[code], rows);
        }
    }
    return counts;
}

Table
RecordsMerger::RunsTable() const
{
    Column numbers = EmptyRecords().Get(RUN_COLUMN);
    Column seeds = SeedColumns().front();
    std::vector<std::size_t> settings;
    for (const std::size_t run : m_runs)
    {
        numbers.values.push_back(run);
        seeds.values.push_back(m_campaign.runs[run].seed);
        settings.push_back(m_campaign.runs[run].setting);
    }
    Table table = m_campaign.axes.Select(settings);
    table.columns.insert(table.columns.begin(), {numbers, seeds});
    return table;
}

} // namespace ns3::wsn
