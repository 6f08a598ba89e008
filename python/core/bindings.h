// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_BINDINGS_H
#define WSN_BINDINGS_H

#include "python/core/values.h"

// The parts of the module wsn_ids._core. python/wsn_ids/_core.pyi describes what each adds.

namespace ns3::wsn::python
{

void BindValues(py::module_& core);
void BindVerbs(py::module_& core);
void BindTables(py::module_& core);
void BindUserModels(py::module_& core);
void BindKernels(py::module_& core);
void BindGames(py::module_& core);

} // namespace ns3::wsn::python

#endif // WSN_BINDINGS_H
