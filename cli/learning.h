// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CLI_LEARNING_H
#define WSN_CLI_LEARNING_H

#include "cli/verb.h"

#include "ns3/wsn-learning-data.h"
#include "ns3/wsn-pipeline-options.h"

namespace ns3::wsn::cli
{

/// A file to read, with `--label` and `--classes`.
class DataArguments
{
  public:
    void Declare(Arguments& arguments, const std::string& name, const std::string& help);
    DataSource Source() const;

  private:
    std::string m_path;
    std::string m_label;
    std::vector<std::string> m_classes;
};

/// `--task`, `--resample`, `--context` and `--seed`.
class PreparationArguments
{
  public:
    void Declare(Arguments& arguments);
    PipelineOptions Options() const;

  private:
    std::string m_task{NameOf(PipelineOptions().task)};
    std::string m_resampling{NameOf(PipelineOptions().resampling)};
    bool m_context{false};
    std::optional<int64_t> m_seed;
};

/// `--model` and `--param`.
class ModelArguments
{
  public:
    void Declare(Arguments& arguments, const std::string& help);
    std::vector<ModelChoice> Models() const;

  private:
    std::vector<std::string> m_names;
    std::vector<std::string> m_settings;
};

/// Class → rows, as a JSON object and as aligned lines.
Json ClassRowsJson(const ClassRows& counts);
std::string ClassRowsTable(const ClassRows& counts);

} // namespace ns3::wsn::cli

#endif // WSN_CLI_LEARNING_H
