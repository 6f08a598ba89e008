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

class InspectVerb : public JobVerb<InspectJob>
{
  public:
    void Declare(Arguments& arguments) override
    {
        arguments.Files("DATA",
                        m_job.data,
                        "A dataset, in one or more files: CSV, gzipped CSV, HDF5 or SQLite");
        arguments.Text("--label", m_job.options.label, "The label's column, by name or position");
        arguments.Path("--against",
                       m_job.against,
                       "Another dataset, to compare with class by class and column by column");
    }
};

const RegisterVerb<InspectVerb> g_inspect(
    "inspect",
    "Say what a dataset holds, and what would mislead a classifier",
    "inspect WSN-DS.csv");

class ConvertVerb : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        arguments.Files("FILES",
                        m_job.data,
                        "IN... OUT: a dataset in one or more files, then the file to write: .csv, "
                        ".csv.gz, .h5 or .sqlite");
        arguments.Text("--layout",
                       m_layout,
                       "native (default), or wsn-ds for the published file's header and labels");
        arguments.Text("--label",
                       m_job.options.read.label,
                       "The label's column, by name or position");
        arguments.Force(m_job.options.force);
    }

    JobOutput Run(Notes& notes) override
    {
        m_job.options.layout = ParseLayout(m_layout);
        m_job.out = TakeOutput(m_job.data);
        return m_job.Run(notes);
    }

  private:
    ConvertJob m_job;
    std::string m_layout{"native"};
};

const RegisterVerb<ConvertVerb> g_convert("convert",
                                          "Write a dataset in another format",
                                          "convert records.h5 records.csv --layout wsn-ds");

class ResampleVerb : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        DeclareData(arguments,
                    "FILES",
                    m_job.data,
                    "IN... OUT: labelled rows in one or more files, then the result, in the "
                    "format that its extension names");
        DeclareRoles(arguments, m_job.data.roles);
        m_preparation.Declare(arguments);
        arguments.Force(m_job.force);
    }

    JobOutput Run(Notes& notes) override
    {
        m_job.out = TakeOutput(m_job.data.paths);
        m_job.options = m_preparation.Options();
        return m_job.Run(notes);
    }

  private:
    ResampleJob m_job;
    PreparationArguments m_preparation;
};

const RegisterVerb<ResampleVerb> g_resample("resample",
                                            "Balance the classes of a file with SMOTETomek",
                                            "resample WSN-DS.csv balanced.csv");

class PageVerb : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        arguments.RequiredPath("DIR", m_folder, "A folder with results.sqlite");
        arguments.Force(m_force);
    }

    JobOutput Run(Notes& notes) override
    {
        return JobOutput::Redraw(m_folder, m_force, notes);
    }

  private:
    std::filesystem::path m_folder;
    bool m_force{false};
};

const RegisterVerb<PageVerb> g_report("report",
                                      "Draw a job's page and figures again, from its results",
                                      "report wsn-ids-out/demo-1");

} // namespace
} // namespace ns3::wsn::cli
