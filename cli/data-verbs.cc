// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/learning.h"
#include "datasets/formats/formats.h"
#include "jobs/data-jobs.h"

// The verbs that describe or rewrite a dataset, and the one that draws stored results again.

namespace ns3::wsn::cli
{
namespace
{

/// Takes the last of the files IN... OUT from them.
std::filesystem::path
TakeOutput(Paths& files)
{
    if (files.size() < 2)
    {
        throw Error("OUT is required. Name the file to write, after those to read.");
    }
    std::filesystem::path out = std::move(files.back());
    files.pop_back();
    return out;
}

JobOutput
InspectVerb(Arguments& arguments, Notes& notes)
{
    InspectJob job;
    arguments.Files("DATA",
                    job.data,
                    "A dataset, in one or more files: CSV or ARFF, packed or not; HDF5 or SQLite");
    arguments.Label(job.options.label);
    arguments.Path("--against",
                   job.against,
                   "Another dataset, to compare with class by class and column by column");
    arguments.Parse();
    return job.Run(notes);
}

const RegisterVerb g_inspect("inspect",
                             {"Say what a dataset holds, and what would mislead a classifier",
                              "inspect WSN-DS.csv",
                              InspectVerb});

JobOutput
ConvertVerb(Arguments& arguments, Notes& notes)
{
    ConvertJob job;
    std::string layout = "native";
    arguments.Files("FILES",
                    job.data,
                    "IN... OUT: a dataset in one or more files, then the file to write: .csv, "
                    ".csv.gz, .h5 or .sqlite");
    arguments.Text("--layout",
                   layout,
                   "native (default), or wsn-ds for the published file's header and labels");
    arguments.Label(job.options.read.label);
    arguments.Force(job.options.force);
    arguments.Parse();
    job.options.layout = ParseLayout(layout);
    job.out = TakeOutput(job.data);
    return job.Run(notes);
}

const RegisterVerb g_convert("convert",
                             {"Write a dataset in another format",
                              "convert records.h5 records.csv --layout wsn-ds",
                              ConvertVerb});

JobOutput
ResampleVerb(Arguments& arguments, Notes& notes)
{
    ResampleJob job;
    DeclareData(arguments,
                "FILES",
                job.data,
                "IN... OUT: labelled rows in one or more files, then the result, in the "
                "format that its extension names");
    DeclareRoles(arguments, job.data.roles);
    PreparationArguments preparation(arguments);
    arguments.Force(job.force);
    arguments.Parse();
    job.out = TakeOutput(job.data.paths);
    job.options = preparation.Options();
    return job.Run(notes);
}

const RegisterVerb g_resample("resample",
                              {"Balance the classes of a file with SMOTETomek",
                               "resample WSN-DS.csv balanced.csv",
                               ResampleVerb});

JobOutput
ReportVerb(Arguments& arguments, Notes& notes)
{
    std::filesystem::path folder;
    bool force = false;
    arguments.RequiredPath("DIR", folder, "A folder with results.sqlite");
    arguments.Force(force);
    arguments.Parse();
    return JobOutput::Redraw(folder, force, notes);
}

const RegisterVerb g_report("report",
                            {"Draw a job's page and figures again, from its results",
                             "report wsn-ids-out/demo-1",
                             ReportVerb});

} // namespace
} // namespace ns3::wsn::cli
