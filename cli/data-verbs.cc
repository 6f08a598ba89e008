// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/learning.h"
#include "datasets/formats/formats.h"
#include "datasets/table/lists.h"
#include "datasets/table/names.h"
#include "datasets/table/numbers.h"
#include "jobs/data-jobs.h"

// The verbs that describe or rewrite a dataset, and the one that draws stored results again.

namespace ns3::wsn::cli
{
namespace
{

constexpr const char* NO_OUTPUT = "OUT is required. Name the file to write, after those to read.";
constexpr const char* CONTEXT_HELP = "Add the context features, as columns";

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
    arguments.Flag("--context", job.context, CONTEXT_HELP);
    arguments.Label(job.options.read.label);
    arguments.Force(job.options.force);
    arguments.Parse();
    job.options.layout = ParseLayout(layout);
    job.out = TakeLast(job.data, NO_OUTPUT);
    return job.Run(notes);
}

const RegisterVerb g_convert("convert",
                             {"Write a dataset in another format",
                              "convert records.h5 records.csv --layout wsn-ds",
                              ConvertVerb});

std::vector<double>
ParseShares(const std::vector<std::string>& texts)
{
    std::vector<double> shares = Transformed(texts, [](const std::string& text) {
        return ParseNumber<double>(text).value_or(NAN);
    });
    if (shares.size() == 2)
    {
        shares.insert(shares.begin() + 1, 0);
    }
    if (!shares.empty() && !(shares.size() == 3 && shares[0] > 0 && shares[1] >= 0 &&
                             shares[2] > 0 && std::isfinite(shares[0] + shares[1] + shares[2])))
    {
        throw Error("--shares takes the sizes of the training, validation and test parts, such as "
                    "70,15,15. Or give two, for training and test.");
    }
    return shares;
}

JobOutput
SplitVerb(Arguments& arguments, Notes& notes)
{
    SplitJob job;
    std::vector<std::string> shares;
    DeclareData(arguments, "DATA", job.data, "Labelled rows: CSV, HDF5 or SQLite");
    DeclareRoles(arguments, job.data.roles);
    arguments.List(
        "--shares",
        shares,
        "The sizes of train, validation and test (default: the data's own tracks, or 70,15,15)");
    arguments.Integer("--folds",
                      job.options.folds,
                      2,
                      MAX_FOLDS,
                      "Write a training and a test part for each of so many folds");
    arguments.Flag("--balance",
                   job.options.balance,
                   "Leave out training rows until all classes have as many");
    arguments.Flag("--context", job.context, CONTEXT_HELP);
    arguments.Text("--format", job.format, "h5 (default), csv, csv.gz or sqlite");
    DeclareRealRows(arguments, job.data);
    arguments.Seed(job.options.seed);
    arguments.Folder(job.destination, "Folder for the parts (default: a new one in wsn-ids-out)");
    arguments.Parse();
    job.options.shares = ParseShares(shares);
    if (job.options.folds && !shares.empty())
    {
        throw Error("folds have equal sizes. Leave out --shares, or --folds.");
    }
    job.format = Lower(job.format) == "hdf5" ? "h5" : Lower(job.format);
    if (const std::vector<std::string> known{"h5", "csv", "csv.gz", "sqlite"};
        !IsAmong(job.format, known))
    {
        throw Error(DescribeUnknown("format", job.format, known) +
                    " For Parquet, give each part to wsn_ids.to_parquet in Python.");
    }
    return job.Run(notes);
}

const RegisterVerb g_split(
    "split",
    {"Write training, validation and test parts by whole runs, with a data sheet",
     "split records.h5 --out parts --format csv",
     SplitVerb});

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
    job.out = TakeLast(job.data.paths, NO_OUTPUT);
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
