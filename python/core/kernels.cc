// SPDX-License-Identifier: GPL-2.0-or-later

#include "python/core/bindings.h"
#include "python/core/long-work.h"
#include "support/parallel-for.h"

#include "ns3/wsn-outlier-detector.h"
#include "ns3/wsn-pipeline.h"

#include <cmath>
#include <cstring>

// What wsn_ids.Classifier and wsn_ids.SmoteTomek call.

namespace ns3::wsn::python
{
namespace
{

constexpr std::size_t COPIED_ROWS = 1024; ///< at a time, so that they stay in the cache

template <typename Number>
void
CopyRows(const py::buffer_info& x, std::size_t begin, std::size_t end, Table& table)
{
    const auto* column = static_cast<const char*>(x.ptr);
    for (Column& to : table.columns)
    {
        for (std::size_t row = begin; row < end; ++row)
        {
            Number value = 0;
            std::memcpy(&value,
                        column + static_cast<py::ssize_t>(row) * x.strides[0],
                        sizeof value);
            to.values[row] = value;
        }
        column += x.strides[1];
    }
}

/// The features x0, x1, ... from a matrix of floats or doubles in any layout.
Table
FeaturesOf(const py::buffer_info& x)
{
    const auto rows = static_cast<std::size_t>(x.shape.at(0));
    Table table{{}, {}, "X"};
    table.columns.resize(x.shape.at(1));
    ParallelFor(table.columns.size(), [&](std::size_t i) {
        table.columns[i].name = "x" + std::to_string(i);
        table.columns[i].values.resize(rows);
    });
    ParallelForBlocks(rows, COPIED_ROWS, [&](std::size_t begin, std::size_t end) {
        (x.itemsize == sizeof(float) ? CopyRows<float> : CopyRows<double>)(x, begin, end, table);
    });
    return table;
}

Pipeline
FitPipeline(const py::buffer& x,
            const py::object& y,
            const std::vector<std::string>& classes,
            const std::string& model,
            const Params& params,
            const std::string& scale,
            uint64_t seed)
{
    if (IsOutlierDetector(model) || CreateClassifier(model, {})->FlagsUnknown())
    {
        throw Error("the model " + model +
                    " has classes of its own, which are not those of y. Use it in wsn_ids.evaluate "
                    "or wsn_ids.train.");
    }
    PipelineOptions options{model, params, Task::Multiclass, Resampling::None, false, seed};
    options.cleaning.scaling = ParseScaling(scale);
    const py::buffer_info view = x.request();
    Column labels{LABEL_COLUMN, Column::Type::Category, Role::Truth, "", "", classes};
    labels.values = ToVector<double>(y);
    return ComputeLong([&](Notes& notes) {
        Table rows = FeaturesOf(view);
        rows.columns.push_back(std::move(labels));
        return Pipeline::Fit(rows, options, notes);
    });
}

py::object
PredictWith(const Pipeline& pipeline, const py::buffer& x)
{
    const py::buffer_info view = x.request();
    return ToArray(
        ComputeLong([&](Notes&) { return pipeline.PredictProbabilities(FeaturesOf(view)); }));
}

/// In single precision. A column that lies further from 0 than it is wide, as times do, is moved to
/// 0 first, so that its rows stay apart. That changes no distance.
Matrix
NarrowKeepingDistances(const py::buffer_info& x)
{
    Matrix matrix(x.shape.at(0), x.shape.at(1));
    const auto* first = static_cast<const double*>(x.ptr);
    std::vector<double> origins(first, first + matrix.columns);
    for (const double* row = first; row != first + x.size; row += matrix.columns)
    {
        for (std::size_t i = 0; i < matrix.columns; ++i)
        {
            origins[i] = 2 * std::abs(row[i] - first[i]) < std::abs(first[i]) ? origins[i] : 0;
        }
    }
    for (std::size_t row = 0; row < matrix.rows; ++row, first += matrix.columns)
    {
        std::transform(first,
                       first + matrix.columns,
                       origins.begin(),
                       matrix.Row(row),
                       std::minus());
    }
    return matrix;
}

/// The kernel works in single precision. Rows of doubles are made again from their origins, so that
/// the real ones keep every digit.
void
FillInDoubles(const double* x,
              std::size_t columns,
              const std::vector<RowOrigin>& origins,
              double* to)
{
    ParallelForBlocks(origins.size(), COPIED_ROWS, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
        {
            const double* base = x + origins[row].base * columns;
            const double* neighbour = x + origins[row].neighbour * columns;
            for (std::size_t i = 0; i < columns; ++i)
            {
                to[row * columns + i] = base[i] + origins[row].gap * (neighbour[i] - base[i]);
            }
        }
    });
}

py::tuple
RunSmoteTomek(const py::buffer& x,
              const py::object& y,
              const std::vector<std::string>& classes,
              uint64_t seed)
{
    const bool isSingle = x.request().itemsize == sizeof(float);
    Samples samples{isSingle ? ToMatrix(x) : NarrowKeepingDistances(ViewOf<double>(x)),
                    ToVector<int32_t>(y),
                    classes.size()};
    Resampled result = ComputeLong([&](Notes& notes) {
        return Resample(std::move(samples), Resampling::SmoteTomek, seed, classes, notes);
    });
    const py::object labels = ToArray(std::move(result.samples.y));
    if (isSingle)
    {
        return py::make_tuple(ToArray(std::move(result.samples.x)), labels);
    }
    const std::size_t columns = result.samples.x.columns;
    result.samples = {};
    // Not from NumPy, whose huge pages could not reuse the memory that has just been freed.
    const std::size_t size = result.origins.size() * columns;
    const std::shared_ptr<double[]> doubles(new double[size]);
    const py::buffer_info from = ViewOf<double>(x);
    RunLong([&](Notes&) {
        FillInDoubles(static_cast<const double*>(from.ptr), columns, result.origins, doubles.get());
    });
    return py::make_tuple(ToArray(doubles, doubles.get(), size).attr("reshape")(-1, columns),
                          labels);
}

} // namespace

void
BindKernels(py::module_& core)
{
    py::class_<Pipeline>(core, "Pipeline")
        .def_static("fit", FitPipeline)
        .def_static("load", [](const std::string& file) { return Pipeline::Load(file); })
        .def("save", [](const Pipeline& pipeline, const std::string& file) { pipeline.Save(file); })
        .def("predict", PredictWith);
    core.def("smote_tomek", RunSmoteTomek);
}

} // namespace ns3::wsn::python
