// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/stored.h"
#include "datasets/table/groups.h"
#include "datasets/table/row-timing.h"
#include "datasets/table/seeds.h"
#include "jobs/campaign/merge.h"
#include "support/job-folder.h"

#include "ns3/wsn-records.h"

#include <algorithm>
#include <cmath>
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
    if (!m_campaign.keepsRecords || (file.filename() == REPORTED_FILE && !fs::exists(file)))
    {
        return; // the run has no such file
    }
    Tables tables = ReadHdf5(file, Wanted::AllTables);
    Table& records = tables.at(RECORDS_TABLE);
    if (m_runs.empty())
    {
        m_writer.emplace(m_path);
        m_metadata = records.metadata;
    }
    AddKeys(run, records);
    MatchTiming(records);
    KeepSharedMetadata(m_metadata, std::exchange(records.metadata, {}));
    for (auto& [name, table] : tables)
    {
        SetRun(table, run);
        Write(name, table);
    }
    m_runs.push_back(run);
}

void
RecordsMerger::AddKeys(std::size_t run, Table& records) const
{
    std::vector<Column> keys{SeedColumns().front()};
    keys.back().values.assign(records.Rows(), m_campaign.runs[run].seed);
    if (const Column* axis = m_campaign.axes.Find(TRACK_COLUMN);
        axis != nullptr && axis->IsCategory())
    {
        keys.push_back(TrackColumn());
        keys.back().categories = axis->categories;
        keys.back().values.assign(records.Rows(), axis->values[m_campaign.runs[run].setting]);
    }
    records.columns.insert(records.columns.begin() + 1, keys.begin(), keys.end());
}

void
RecordsMerger::MatchTiming(Table& records)
{
    Table earlier{{SeedColumns().front()}, m_metadata};
    if (HaveSameTiming(earlier, records))
    {
        return;
    }
    earlier.columns.front().values.resize(1);
    MoveTimingToRows(earlier);
    for (auto column = earlier.columns.begin() + 1; column != earlier.columns.end(); ++column)
    {
        m_writer->AddColumn(RECORDS_TABLE, *column, std::exchange(column->values, {}).front());
        m_schemas.at(RECORDS_TABLE).columns.push_back(*column);
    }
    MoveTimingToRows(records);
}

void
RecordsMerger::Write(const std::string& name, Table& rows)
{
    const Table own = rows.Select({});
    Table& schema = m_schemas.try_emplace(name, own).first->second;
    for (const Column& column : own.columns)
    {
        if (schema.Find(column.name) == nullptr)
        {
            m_writer->AddColumn(name, schema.columns.emplace_back(column), NAN);
        }
    }
    for (const Column& column : schema.columns)
    {
        if (own.Find(column.name) == nullptr)
        {
            const std::size_t count = rows.Rows();
            rows.columns.emplace_back(column).values.assign(count, NAN);
        }
    }
    m_writer->Append(name, rows);
}

void
RecordsMerger::Close()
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
    Table& schema = m_schemas.at(RECORDS_TABLE);
    schema.metadata = m_metadata;
    schema.metadata.erase("scenario");
    schema.metadata[SEED_KEY] = m_campaign.ListSeeds();
    schema.metadata[CAMPAIGN_KEY] = m_campaign.texts.front();
    for (auto base = m_campaign.texts.begin() + 1; base != m_campaign.texts.end(); ++base)
    {
        schema.metadata["campaign_bases"] += "# --- A file that is extended ---\n" + *base + "\n";
    }
    schema.metadata[COMMAND_KEY] = m_campaign.command;
    m_writer->Append(RECORDS_TABLE, schema);
    m_writer->Close();
}

Table
RecordsMerger::RunsTable() const
{
    Column numbers = EmptyRecords().Get(RUN_COLUMN);
    Column seeds = SeedColumns().front();
    for (const std::size_t run : m_runs)
    {
        numbers.values.push_back(run);
        seeds.values.push_back(m_campaign.runs[run].seed);
    }
    Table table = m_campaign.DescribeRuns().Select(m_runs);
    table.columns.insert(table.columns.begin(), {numbers, seeds});
    return table;
}

} // namespace ns3::wsn
