// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/verb.h"
#include "datasets/formats/formats.h"

#include "ns3/wsn-table-io.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ns3::wsn::cli
{
namespace
{

class Convert : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        arguments.Files("FILES",
                        m_files,
                        "IN... OUT: a dataset in one or more files, then the file to write: .csv, "
                        ".csv.gz, .h5 or .sqlite");
        arguments.Text("--layout",
                       m_layout,
                       "native (default), or wsn-ds for the published file's header and labels");
        arguments.Text("--label", m_options.read.label, "The label's column, by name or position");
        arguments.Force(m_options.force);
    }

    void Run(Json& json, std::string& text, Notes& notes) override
    {
        m_options.layout = ParseLayout(m_layout);
        const std::string out = TakeOutput(m_files);
        const std::size_t rows = ConvertDataset(m_files, out, m_options, notes).Rows();
        json["rows"] = rows;
        json["out"] = out;
        text = fmt::format("Wrote {} rows to {}\n", rows, out);
    }

  private:
    Paths m_files;
    std::string m_layout{"native"};
    ConvertOptions m_options;
};

const RegisterVerb<Convert> g_convert("convert",
                                      "Write a dataset in another format",
                                      "convert records.h5 records.csv --layout wsn-ds");

} // namespace
} // namespace ns3::wsn::cli
