// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/stored.h"
#include "datasets/table/table-limits.h"

#include "ns3/wsn-hdf5.h"

#include <cmath>

namespace ns3::wsn
{
namespace
{

using Texts = std::vector<std::string>;

Column
ReadColumn(const Hdf5Group& group, const std::string& name)
{
    const Hdf5Object dataset = group.OpenDataset(Hdf5Name(name));
    Column column = StoredColumn(group.Where(),
                                 name,
                                 dataset.GetAttribute<std::string>("type"),
                                 dataset.GetAttribute<std::string>("role"));
    column.unit = dataset.GetAttribute<std::string>("unit");
    column.description = dataset.GetAttribute<std::string>("description");
    if (!column.IsCategory())
    {
        column.values = group.Read<double>(Hdf5Name(name));
        return column;
    }
    column.categories = dataset.GetAttribute<Texts>("categories");
    const std::vector<int32_t> codes = group.Read<int32_t>(Hdf5Name(name));
    column.values.reserve(codes.size());
    for (const int32_t code : codes)
    {
        if (code >= static_cast<int64_t>(column.categories.size()))
        {
            throw Error(fmt::format("{}: code {} is not among its {} categories. Add the category, "
                                    "or make the file again.",
                                    dataset.Where(),
                                    code,
                                    column.categories.size()));
        }
        column.values.push_back(code < 0 ? std::nan("") : code);
    }
    return column;
}

Table
ReadGroup(const Hdf5Group& group, const std::string& source, bool isRecords)
{
    Table table{{}, {}, source};
    const auto names = group.GetAttribute<Texts>("columns");
    for (const std::string& name : names)
    {
        const std::size_t rows = group.Size(Hdf5Name(name));
        (isRecords ? RequireWithinLimits : RequireWithinMemory)(source, rows, names.size());
        if (!table.columns.empty() && rows != table.Rows())
        {
            throw Error(fmt::format("{}: '{}' has {} rows, but '{}' has {}. Make the file again.",
                                    group.Where(),
                                    name,
                                    rows,
                                    names.front(),
                                    table.Rows()));
        }
        table.columns.push_back(ReadColumn(group, name));
    }
    return table;
}

} // namespace

Tables
ReadHdf5(const std::filesystem::path& path, Wanted wanted)
{
    const std::string source = path.string();
    const Hdf5Group root = Hdf5Group::OpenFile(path);
    if (!root.HasAttribute(FORMAT_VERSION_KEY))
    {
        RefuseAsNoDataset(source);
    }
    RequireKnownVersion(source, root.GetAttribute<int64_t>(FORMAT_VERSION_KEY));
    if (!root.Has(RECORDS_TABLE))
    {
        RefuseAsNoDataset(source);
    }
    Tables tables;
    for (const std::string& name : wanted == Wanted::Records ? Texts{RECORDS_TABLE} : root.Names())
    {
        tables[name] = ReadGroup(root.OpenGroup(name), source, name == RECORDS_TABLE);
    }
    for (const std::string& key : root.AttributeNames())
    {
        if (const auto text = root.AttributeAsText(key); text && key != FORMAT_VERSION_KEY)
        {
            tables[RECORDS_TABLE].metadata[key] = *text;
        }
    }
    return tables;
}

} // namespace ns3::wsn
