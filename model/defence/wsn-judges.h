// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_JUDGES_H
#define WSN_JUDGES_H

#include "ns3/wsn-detector.h"
#include "ns3/wsn-quarantine.h"

namespace ns3::wsn
{

/// What a Detector learns and judges with: a classifier's pipeline, a rule, or a model of your own.
class Judge
{
  public:
    virtual ~Judge() = default;

    /// The chances of each class for each of one round's records, which hold keys and features.
    virtual Answers Assess(const Table& records) = 0;
    /// Throws, before the run, if it could not assess records that have these columns.
    virtual void RequireCompatible(const Table& schema) const;

    /// Whether it must Learn before it can Assess.
    virtual bool Learns() const;
    /// If not, the rows that it learns from the running network all have the label normal.
    virtual bool NeedsLabels() const;
    /// False while those labelled rows are too few to learn from.
    virtual bool CanLearnFrom(const Table& training) const;
    /// Learns anew, from rows with features and a label.
    virtual void Learn(const Table& training, Notes& notes);

    /// Whether it follows the nodes from round to round. It then judges one source of records, and
    /// learns from rows with their keys. If it does not learn, it assesses the warm-up too,
    /// unscored.
    virtual bool IsStateful() const;
    /// Binary, unless its classes are the attacks' labels.
    virtual Task GetTask() const;
    /// Whether its records keep their true labels, as only those of an oracle may.
    virtual bool SeesTruth() const;
    /// Null unless it judges with a fitted pipeline.
    virtual const Pipeline* GetPipeline() const;

  protected:
    /// The answers of a binary judge, from each row's chance of an attack.
    static Answers AnswerByRow(const Table& records,
                               const std::function<double(std::size_t)>& chance);
};

/// Makes a judge, as a ClassifierFactory makes a classifier. The keys that it reads are those of
/// `ids.params`.
using JudgeFactory = std::function<std::unique_ptr<Judge>(ParamReader&)>;

/// Adds a judge, which detectors and scenarios then know as a model. Throws as RegisterClassifier.
void RegisterJudge(const std::string& name, JudgeFactory create);

/// The registered names, in alphabetical order. The classifiers are not among them.
std::vector<std::string> JudgeNames();

/// Whether it is one of those names.
bool IsJudge(const std::string& name);

const JudgeFactory& FindJudgeFactory(const std::string& name);

/// The judge that `options` name, or else the one that fits a pipeline by them.
std::unique_ptr<Judge> CreateJudge(const PipelineOptions& options);

/// As ChooseModels, where a name may also be that of a judge.
std::vector<ModelChoice> ChooseJudges(const std::vector<std::string>& names, const Params& params);

/// The clusters in a judge's records: `run`, `round`, `node` and `head_id` of each member. It has
/// no rows if the records name no heads.
Table ClusterEdges(const Table& records);

/// Has the detector accuse each sensor of the running network that it finds more likely an attacker
/// than not, by the difference between the two chances, or twice that with a conclusive sign. It
/// suspends the quarantine while the network is unlike those that the detector's model learned
/// from.
void LetDetectorJudge(Ptr<Detector> detector, Ptr<Quarantine> quarantine);

} // namespace ns3::wsn

#endif // WSN_JUDGES_H
