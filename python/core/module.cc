// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/command.h"
#include "python/core/bindings.h"
#include "python/core/long-work.h"

#include "ns3/wsn-version.h"

namespace ns3::wsn::python
{
namespace
{

void
Raise(const char* type, const char* message)
{
    PyErr_SetObject(PackageFunction("_errors", type).ptr(), ToText(message).ptr());
}

void
TranslateError(std::exception_ptr thrown) // NOLINT(performance-unnecessary-value-param)
{
    try
    {
        std::rethrow_exception(std::move(thrown));
    }
    catch (const Error& error)
    {
        Raise(error.GetKind() == Error::Kind::BadInput ? "BadInput" : "Failure", error.what());
    }
    catch (const cli::Usage& usage)
    {
        Raise("BadInput", usage.what());
    }
}

} // namespace

PYBIND11_MODULE(_core, core)
{
    core.attr("version") = VERSION;
    py::register_local_exception_translator(TranslateError);
    PrepareLongWork();
    BindValues(core);
    BindVerbs(core);
    BindTables(core);
    BindUserModels(core);
    BindKernels(core);
    BindGames(core);
}

} // namespace ns3::wsn::python
