// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CLI_LEARNING_H
#define WSN_CLI_LEARNING_H

#include "cli/verb.h"
#include "ids/tuning/grid.h"
#include "jobs/learning-data.h"

#include "ns3/wsn-pipeline-options.h"

#include <map>
#include <optional>

namespace ns3::wsn::cli
{

inline constexpr int64_t MAX_FOLDS = 1000;

/// Files to read, with `--label` and `--classes`.
void DeclareData(Arguments& arguments,
                 const std::string& name,
                 DataSource& source,
                 const std::string& help);
/// `--features`, `--drop` and `--group`, for the verbs that learn from the files.
void DeclareRoles(Arguments& arguments, RoleChoices& roles);
/// `--mix-views` and `--real-rows`, for the verbs that test a model on other files than it
/// learned from.
void DeclareMixing(Arguments& arguments, DataSource& source);
void DeclareRealRows(Arguments& arguments, DataSource& source);

/// Takes the last of two or more files from them. If there is only one, it throws that message.
std::filesystem::path TakeLast(Paths& files, const char* problem);

/// What happens to rows before a classifier sees them, and `--seed`.
class PreparationArguments
{
  public:
    explicit PreparationArguments(Arguments& arguments);
    /// `usual` holds without `--resample`.
    PipelineOptions Options(Resampling usual = PipelineOptions().resampling) const;

  private:
    /// What was given for each of ListPipelineOptions(), by its key.
    std::map<std::string, std::string> m_texts;
    std::map<std::string, bool> m_flags;
    uint64_t m_seed{PipelineOptions().seed};
};

/// `--model` and `--param`.
class ModelArguments
{
  public:
    ModelArguments(Arguments& arguments, const std::string& help);
    /// `usual` holds without `--model`.
    std::vector<ModelChoice> Models(const std::vector<std::string>& usual = {
                                        PipelineOptions().model}) const;

  private:
    std::vector<std::string> m_names;
    std::vector<std::string> m_settings;
};

/// `--tune`, `--grid`, `--stepwise` and `--inner-folds`.
class TuningArguments
{
  public:
    explicit TuningArguments(Arguments& arguments);
    TuningOptions Options() const;

  private:
    bool m_paperGrids{false};
    bool m_stepwise{false};
    std::vector<std::string> m_axes;
    std::optional<int64_t> m_innerFolds;
};

/// Tells the user now, on standard error, what a note would tell only at the end.
void Announce(const std::string& sentence);

} // namespace ns3::wsn::cli

#endif // WSN_CLI_LEARNING_H
