// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/features.h"
#include "ids/evaluate/folds.h"
#include "ids/training-set.h"
#include "jobs/learning-data.h"
#include "python/core/bindings.h"
#include "python/core/long-work.h"

#include <algorithm>

namespace ns3::wsn::python
{
namespace
{

using Names = std::vector<std::string>;

py::object
ReadFrame(const Names& files,
          const std::string& label,
          const Names& classes,
          const Names& features,
          const Names& dropped,
          const std::string& group,
          bool context)
{
    DataSource source{{files.begin(), files.end()}, label, classes};
    source.roles.features = features;
    source.roles.dropped = dropped;
    source.roles.group = group;
    return ToFrame(ComputeLong([&](Notes& notes) { return ReadRows(source, context, notes); }));
}

/// With the roles that the file has, whatever its labels are.
py::object
ReadOutput(const std::string& file)
{
    return ToFrame(ComputeLong([&](Notes& notes) { return ReadTable(file, {"", true}, notes); }));
}

void
WriteFrame(const py::object& frame, const std::string& file)
{
    const Table table = ToTable(frame);
    RunLong([&](Notes&) { WriteTable(table, file); });
}

py::object
FeaturesToLearnFrom(const py::object& frame)
{
    Table table = ToTable(frame);
    table = WithCoarseDistances(table).value_or(std::move(table));
    const auto isOther = [](const Column& column) { return !IsFeature(column); };
    table.columns.erase(std::remove_if(table.columns.begin(), table.columns.end(), isOther),
                        table.columns.end());
    return ToFrame(std::move(table));
}

py::object
FindGroups(const py::object& frame, std::size_t folds)
{
    const Table table = ToTable(frame);
    return ToArray(ComputeLong([&](Notes& notes) {
        return GroupsOfFolds(table, {SplitBy::Groups, folds}, notes);
    }));
}

py::object
DealFolds(const py::object& frame, std::size_t folds, uint64_t seed)
{
    const Table table = ToTable(frame);
    return ToArray(ComputeLong([&](Notes& notes) {
        return MakeFolds(table, {SplitBy::Groups, folds}, seed, notes).ofRow;
    }));
}

} // namespace

void
BindTables(py::module_& core)
{
    core.def("read", ReadFrame);
    core.def("read_output", ReadOutput);
    core.def("write", WriteFrame);
    core.def("features", FeaturesToLearnFrom);
    core.def("find_groups", FindGroups);
    core.def("deal_folds", DealFolds);
}

} // namespace ns3::wsn::python
