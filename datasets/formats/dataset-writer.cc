// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/dataset-writer.h"

#include "datasets/formats/stored.h"
#include "datasets/table/categories.h"
#include "datasets/table/lists.h"
#include "datasets/table/numbers.h"
#include "datasets/table/table-limits.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-hdf5.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace ns3::wsn
{
namespace
{

constexpr int32_t MISSING_CODE = -1;

/// One column on its way into the file. Its values are the rows not yet written.
class ColumnStream
{
  public:
    ColumnStream(Hdf5Group group, const Column& first)
        : m_group(std::move(group)),
          m_name(Hdf5Name(first.name)),
          m_column{first.name,
                   first.type,
                   first.role,
                   first.unit,
                   first.description,
                   first.categories},
          m_asIntegers(first.type == Column::Type::Integer)
    {
    }

    void Append(const Table& rows)
    {
        const Column& from = rows.Get(m_column.name);
        if (from.values.size() != rows.Rows() || from.IsCategory() != m_column.IsCategory())
        {
            throw Error(fmt::format("{}: column '{}' differs in length from the others, or in type "
                                    "from its earlier rows.",
                                    m_group.Where(),
                                    from.name),
                        Error::Kind::Failure);
        }
        m_column.type = from.type == Column::Type::Real ? from.type : m_column.type;
        const std::vector<double> codes = InternAll(m_column, from.categories);
        std::vector<double>& values = m_column.values;
        for (auto next = from.values.begin(); next != from.values.end();)
        {
            const auto room = static_cast<std::ptrdiff_t>(Hdf5Group::CHUNK_VALUES - values.size());
            const auto end = next + std::min(room, from.values.end() - next);
            auto added = values.insert(values.end(), std::exchange(next, end), end);
            for (; from.IsCategory() && added != values.end(); ++added)
            {
                *added = std::isnan(*added) ? *added : codes.at(static_cast<std::size_t>(*added));
            }
            if (values.size() == Hdf5Group::CHUNK_VALUES)
            {
                WriteBuffer();
            }
        }
    }

    const std::string& GetName() const
    {
        return m_column.name;
    }

    void Close()
    {
        WriteBuffer();
        Hdf5Object dataset = m_group.OpenDataset(m_name);
        dataset.SetAttribute<std::string>("type", ToString(m_column.type));
        dataset.SetAttribute<std::string>("role", ToString(m_column.role));
        dataset.SetAttribute("unit", m_column.unit);
        dataset.SetAttribute("description", m_column.description);
        if (m_column.IsCategory())
        {
            dataset.SetAttribute("categories", m_column.categories);
        }
    }

  private:
    void WriteBuffer()
    {
        std::vector<double>& values = m_column.values;
        if (m_asIntegers && !std::all_of(values.begin(), values.end(), IsWhole))
        {
            TurnReal();
        }
        if (m_column.IsCategory())
        {
            const auto toCode = [](double value) {
                return std::isnan(value) ? MISSING_CODE : static_cast<int32_t>(value);
            };
            m_group.Append(m_name, Transformed(values, toCode));
        }
        else if (m_asIntegers)
        {
            m_group.Append(m_name, std::vector<int64_t>(values.begin(), values.end()));
        }
        else
        {
            m_group.Append(m_name, values);
        }
        values.clear();
    }

    /// An integer dataset has no NaN, so one missing value makes it a real one, as in pandas.
    void TurnReal()
    {
        m_asIntegers = false;
        if (m_group.Has(m_name))
        {
            const std::vector<double> written = m_group.Read<double>(m_name);
            m_group.Remove(m_name);
            m_group.Write(m_name, written);
        }
    }

    Hdf5Group m_group;
    std::string m_name;
    Column m_column;
    bool m_asIntegers;
};

/// Stores a number as one, provided that it reads back as the same text.
template <typename T>
bool
SetIfNumber(Hdf5Group& root, const std::string& key, const std::string& text)
{
    const std::optional<T> number = ParseNumber<T>(text);
    if (!number || fmt::to_string(*number) != text)
    {
        return false;
    }
    root.SetAttribute(key, *number);
    return true;
}

} // namespace

struct DatasetWriter::State
{
    Hdf5Group root;
    std::map<std::string, std::vector<ColumnStream>> tables{};
    std::map<std::string, std::string> metadata{};
    std::map<std::string, std::size_t> rows{}; ///< by table
};

DatasetWriter::DatasetWriter(const std::filesystem::path& path)
    : m_state(std::make_unique<State>(State{Hdf5Group::CreateFile(path)}))
{
}

DatasetWriter::~DatasetWriter() = default;

void
DatasetWriter::Append(const std::string& name, const Table& rows)
{
    if (!m_state)
    {
        throw Error("rows were added to a dataset after it was closed.", Error::Kind::Failure);
    }
    const auto [table, isNew] = m_state->tables.try_emplace(name);
    if (isNew)
    {
        Hdf5Group group = m_state->root.CreateGroup(name);
        for (const Column& column : rows.columns)
        {
            table->second.emplace_back(group, column);
        }
    }
    for (ColumnStream& column : table->second)
    {
        column.Append(rows);
    }
    const std::size_t written = m_state->rows[name] += rows.Rows();
    if (name == RECORDS_TABLE)
    {
        RequireWithinLimits(m_state->root.Where() + name, written, rows.columns.size());
        for (const auto& [key, value] : rows.metadata)
        {
            m_state->metadata[key] = value;
        }
    }
}

void
DatasetWriter::AddColumn(const std::string& name, const Column& column, double earlierValue)
{
    Table earlier{{column}};
    earlier.columns.front().values.assign(m_state->rows.at(name), earlierValue);
    m_state->tables.at(name).emplace_back(m_state->root.OpenGroup(name), column).Append(earlier);
}

void
DatasetWriter::Close()
{
    const std::unique_ptr<State> state = std::move(m_state);
    if (!state)
    {
        return;
    }
    for (auto& [name, columns] : state->tables)
    {
        state->root.OpenGroup(name).SetAttribute("columns",
                                                 Transformed(columns, &ColumnStream::GetName));
        for (ColumnStream& column : columns)
        {
            column.Close();
        }
    }
    for (const auto& [key, text] : state->metadata)
    {
        if (!SetIfNumber<int64_t>(state->root, key, text) &&
            !SetIfNumber<double>(state->root, key, text))
        {
            state->root.SetAttribute(key, text);
        }
    }
    // Last, so that a file that was never closed does not pass for a dataset.
    state->root.SetAttribute(FORMAT_VERSION_KEY, DATASET_FORMAT_VERSION);
    state->root.Close();
}

} // namespace ns3::wsn
