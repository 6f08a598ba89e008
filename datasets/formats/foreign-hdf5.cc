// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/foreign.h"
#include "datasets/formats/stored.h"
#include "datasets/table/names.h"
#include "datasets/table/table-limits.h"

#include "ns3/wsn-hdf5.h"
#include "ns3/wsn-records.h"

#include <fmt/ranges.h>

namespace ns3::wsn
{
namespace
{

/// A dataset, and the columns that it gives.
struct Hdf5Columns
{
    std::string dataset;
    std::size_t count;
};

template <typename T>
void
AddCells(const std::vector<T>& cells, CsvColumn* columns, std::size_t count)
{
    for (std::size_t i = 0; i < cells.size(); ++i)
    {
        columns[i % count].Add(cells[i], i / count + 1);
    }
}

} // namespace

std::optional<PlainTable>
ReadForeignHdf5(const std::filesystem::path& path, const ReadOptions& options, Notes& notes)
{
    const std::string source = path.string();
    const Hdf5Group root = Hdf5Group::OpenFile(path);
    std::vector<std::string> datasets = root.Names();
    if (root.HasAttribute(FORMAT_VERSION_KEY) || datasets.empty())
    {
        return std::nullopt;
    }
    if (datasets == std::vector<std::string>{"Y", "x"})
    {
        std::swap(datasets[0], datasets[1]);
    }
    const bool isPair = datasets.size() == 2 && Lower(datasets[0]) == "x" &&
                        Lower(datasets[1]) == "y" && root.Shape(datasets[0]).size() == 2;
    std::vector<Hdf5Columns> parts;
    std::vector<std::string> names;
    for (const std::string& dataset : datasets)
    {
        const std::vector<std::size_t> shape = root.Shape(dataset);
        const bool isMatrix = isPair && dataset == datasets[0];
        const bool isVector = shape.size() == 1 || (shape.size() == 2 && shape[1] == 1);
        if (!(isMatrix || isVector) || shape[0] * shape.back() == 0 ||
            shape[0] != root.Shape(datasets[0])[0])
        {
            throw Error(
                fmt::format("{} holds no records that wsn-ids wrote, and '{}' is no column of a "
                            "table. Give one vector for each column, all of one length, or a "
                            "matrix X and a vector y of classes, not one-hot. For a file of "
                            "pandas, give its DataFrame to the Python package.",
                            source,
                            dataset));
        }
        parts.push_back({dataset, isMatrix ? shape[1] : 1});
        RequireWithinLimits(source, shape[0], parts.back().count);
        for (std::size_t i = 0; i < parts.back().count; ++i)
        {
            names.push_back(isMatrix                           ? fmt::format("x{}", i)
                            : isPair && dataset == datasets[1] ? LABEL_COLUMN
                                                               : dataset);
        }
        RequireWithinLimits(source, shape[0], names.size());
    }

    ReadOptions own = options;
    if (isPair && own.label == datasets[1])
    {
        own.label = LABEL_COLUMN;
    }
    TableBuilder builder(source, names, own, "row");
    CsvColumn* columns = builder.columns.data();
    for (const auto& [dataset, count] : parts)
    {
        root.HoldsText(dataset) ? AddCells(root.ReadFlat<std::string>(dataset), columns, count)
                                : AddCells(root.ReadFlat<double>(dataset), columns, count);
        columns += count;
    }
    return builder.Finish("HDF5", notes);
}

} // namespace ns3::wsn
