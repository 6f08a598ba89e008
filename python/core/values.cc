// SPDX-License-Identifier: GPL-2.0-or-later

#include "python/core/values.h"

#include "datasets/table/numbers.h"
#include "python/core/bindings.h"
#include "support/choices.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn::python
{
namespace
{

using namespace py::literals;

/// Whole numbers become integers, unless one is missing.
py::object
ValuesOf(Column& column)
{
    std::vector<double>& values = column.values;
    if (column.type != Column::Type::Real && std::all_of(values.begin(), values.end(), IsWhole))
    {
        const std::vector<double> numbers = std::move(values);
        return ToArray(std::vector<int64_t>(numbers.begin(), numbers.end()));
    }
    return ToArray(std::move(values));
}

template <typename Enum>
Enum
ParseWord(const py::handle& word, std::initializer_list<Enum> values)
{
    std::vector<std::string> words;
    std::transform(values.begin(), values.end(), std::back_inserter(words), [](Enum value) {
        return ToString(value);
    });
    return ParseChoice<Enum>("kind of column", word.cast<std::string>(), words);
}

} // namespace

py::object
ToArray(Matrix matrix)
{
    return ToArray(std::move(matrix.values)).attr("reshape")(matrix.rows, matrix.columns);
}

Matrix
ToMatrix(const py::handle& array)
{
    const py::buffer_info view = ViewOf<float>(array);
    const auto* first = static_cast<const float*>(view.ptr);
    Matrix matrix;
    matrix.rows = view.shape.at(0);
    matrix.columns = view.shape.at(1);
    matrix.values.assign(first, first + view.size);
    return matrix;
}

py::str
ToText(const std::string& text)
{
    return py::bytes(text).attr("decode")("utf-8", "replace");
}

py::object
ToFrame(Table table)
{
    py::list columns;
    for (Column& column : table.columns)
    {
        py::list categories;
        for (const std::string& category : column.categories)
        {
            categories.append(ToText(category));
        }
        columns.append(py::dict("name"_a = ToText(column.name),
                                "type"_a = ToString(column.type),
                                "role"_a = ToString(column.role),
                                "unit"_a = ToText(column.unit),
                                "description"_a = ToText(column.description),
                                "categories"_a = categories,
                                "values"_a = ValuesOf(column)));
    }
    py::dict metadata;
    for (const auto& [key, value] : table.metadata)
    {
        metadata[ToText(key)] = ToText(value);
    }
    return PackageFunction("_tables", "to_frame")(columns, metadata, ToText(table.source));
}

Table
ToTable(const py::handle& frame)
{
    using Type = Column::Type;
    const py::tuple parts = PackageFunction("_tables", "from_frame")(frame);
    Table table{{}, parts[1].cast<decltype(Table::metadata)>(), parts[2].cast<std::string>()};
    for (const py::handle column : parts[0])
    {
        table.columns.push_back(
            {column["name"].cast<std::string>(),
             ParseWord(column["type"], {Type::Integer, Type::Real, Type::Category}),
             ParseWord(column["role"], {Role::Key, Role::Feature, Role::Truth}),
             column["unit"].cast<std::string>(),
             column["description"].cast<std::string>(),
             column["categories"].cast<std::vector<std::string>>(),
             ToVector<double>(column["values"])});
    }
    return table;
}

std::shared_ptr<py::object>
Share(py::object object)
{
    return {new py::object(std::move(object)), [](py::object* shared) {
                if (Py_IsInitialized() != 0) // a static object may outlive the interpreter
                {
                    const py::gil_scoped_acquire gil;
                    delete shared;
                }
            }};
}

py::object
PackageFunction(const char* module, const char* name)
{
    return py::module_::import((std::string("wsn_ids.") + module).c_str()).attr(name);
}

void
BindValues(py::module_& core)
{
    py::class_<Buffer>(core, "Buffer", py::buffer_protocol()).def_buffer([](const Buffer& buffer) {
        return py::buffer_info(buffer.data, buffer.itemBytes, buffer.format, buffer.size);
    });
}

} // namespace ns3::wsn::python
