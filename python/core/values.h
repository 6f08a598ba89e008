// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_VALUES_H
#define WSN_VALUES_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-matrix.h"
#include "ns3/wsn-table.h"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <memory>

// Values on their way between the library and Python. All of these need the GIL.
//
// Arrays go through the buffer protocol, which ties the module to no version of NumPy.

namespace ns3::wsn::python
{

namespace py = pybind11;

/// Memory that NumPy reads in place. It lives as long as any array on it.
struct Buffer
{
    std::shared_ptr<void> owner;
    void* data;
    py::ssize_t itemBytes;
    std::string format;
    py::ssize_t size;
};

/// An array on memory that `owner` keeps alive.
template <typename T>
py::object
ToArray(const std::shared_ptr<void>& owner, T* data, std::size_t size)
{
    return py::module_::import("numpy").attr("asarray")(Buffer{owner,
                                                               data,
                                                               sizeof(T),
                                                               py::format_descriptor<T>::format(),
                                                               static_cast<py::ssize_t>(size)});
}

/// The array takes the values over without a copy.
template <typename T>
py::object
ToArray(std::vector<T> values)
{
    values.reserve(1); // a buffer may not be null
    const auto owner = std::make_shared<std::vector<T>>(std::move(values));
    return ToArray(owner, owner->data(), owner->size());
}

py::object ToArray(Matrix matrix);

/// The numbers of anything that NumPy takes for an array, row after row. They are not copied if
/// they already lie so.
template <typename T>
py::buffer_info
ViewOf(const py::handle& array)
{
    const py::buffer dense = py::module_::import("numpy").attr(
        "ascontiguousarray")(array, py::format_descriptor<T>::format());
    return dense.request();
}

template <typename T>
std::vector<T>
ToVector(const py::handle& array)
{
    const py::buffer_info view = ViewOf<T>(array);
    const auto* first = static_cast<const T*>(view.ptr);
    return {first, first + view.size};
}

/// From an array of two dimensions.
Matrix ToMatrix(const py::handle& array);

/// A byte that is not UTF-8, as a user's file may have, becomes the replacement character.
py::str ToText(const std::string& text);

/// A DataFrame, which takes the numbers over.
py::object ToFrame(Table table);
Table ToTable(const py::handle& frame);

/// An object that C++ may copy and destroy without the GIL.
std::shared_ptr<py::object> Share(py::object object);

/// A function of the package's own Python code, such as ("_tables", "to_frame").
py::object PackageFunction(const char* module, const char* name);

} // namespace ns3::wsn::python

#endif // WSN_VALUES_H
