// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/terminal.h"
#include "cli/verb.h"
#include "python/core/bindings.h"
#include "python/core/long-work.h"
#include "support/registrations.h"

#include "ns3/wsn-plugin.h"

#include <array>

namespace ns3::wsn::python
{
namespace
{

using Words = std::vector<std::string>;

/// In the order of Argument::Kind.
constexpr std::array KIND_NAMES{"flag", "integer", "text", "path", "files", "list", "repeated"};

struct FinishedJob
{
    JobOutput output;
    Notes notes;
};

py::dict
DescribeVerbs()
{
    py::dict verbs;
    for (const auto& [name, verb] : cli::Verbs())
    {
        py::list arguments;
        for (const cli::Argument& argument : cli::ListArguments(verb))
        {
            arguments.append(py::make_tuple(argument.name,
                                            KIND_NAMES.at(static_cast<std::size_t>(argument.kind)),
                                            argument.required,
                                            argument.help));
        }
        verbs[name.c_str()] = py::make_tuple(verb.summary, arguments);
    }
    return verbs;
}

FinishedJob
RunVerb(const Words& program, const Words& words, const std::string& stored)
{
    return ComputeLong([&](Notes& notes) {
        JobOutput output = cli::Command{program, words, stored}.Run(notes);
        return FinishedJob{std::move(output), notes};
    });
}

int
RunCommandLine(const Words& program, const Words& words)
{
    return ComputeLong([&](Notes&) { return cli::RunInTerminal({program, words}); });
}

} // namespace

void
BindVerbs(py::module_& core)
{
    core.def("describe_verbs", DescribeVerbs);
    core.def("run_verb", RunVerb);
    core.def("run_command_line", RunCommandLine);
    core.def("load_plugin", [](const std::string& file) { LoadPlugin(file); });

    py::class_<FinishedJob>(core, "FinishedJob")
        .def("json", [](const FinishedJob& job) { return job.output.JsonText(job.notes); })
        .def("text", [](const FinishedJob& job) { return ToText(job.output.Text()); })
        .def("page", [](const FinishedJob& job) {
            return ToText(ComputeLong([&](Notes& notes) { return job.output.Page(notes); }));
        });

    core.def("with_registrations", [](const py::function& work) {
        Registrations registrations;
        py::object value;
        registrations.Collect([&] { value = work(); });
        return value;
    });
}

} // namespace ns3::wsn::python
