// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DCNN_SA_TABLE_H
#define WSN_DCNN_SA_TABLE_H

#include "ids/evaluate/paired-test.h"
#include "jobs/job-output.h"
#include "jobs/reproduce/case-results.h"
#include "results/result-store.h"

#include <optional>

namespace ns3::wsn::dcnnsa
{

enum class Part
{
    Models,   ///< the paper's network against the other classifiers
    Ablation, ///< with and without attention, and with and without selection
    Sweep,    ///< of the share of SHAP importance that is kept
};

/// From the name on the command line. An unknown one throws, with the near matches.
Part ParsePart(const std::string& name);
std::string NameOf(Part part);

struct Case
{
    std::string model;
    std::optional<double> share; ///< that selection keeps; nothing for all inputs

    /// Such as "dcnn/shap-0.95" or "dcnn/all".
    std::string Name() const;
    /// Whether it is the paper's whole system, which is in every part.
    bool IsMain() const;
};

/// A case, in one of the parts that it belongs to.
struct Entry
{
    Part part;
    Case of;
};

/// Those of all parts. The main case is the first.
std::vector<Entry> PaperEntries();

/// The paper's tables, as far as their cases are finished.
class PaperTable
{
  public:
    /// The cases must outlive it.
    explicit PaperTable(const CaseResults& finished);

    /// Those of the fits, each once.
    Notes GetNotes() const;
    /// The tables that doc/dcnn-sa.md describes.
    void Store(ResultStore& store) const;
    Json ToJson() const;

  private:
    /// Null if it was not run.
    const CaseResult* Find(const Case& of) const;
    /// "done" or "not run".
    std::string StatusOf(const Case& of) const;
    NamedFigures FiguresOf(const Case& of) const;
    std::string Conclusion() const;

    const CaseResults& m_finished;
    const CaseResult* m_main;
    std::vector<PairedTest> m_tests; ///< of the main case against each other; none without folds
};

} // namespace ns3::wsn::dcnnsa

#endif // WSN_DCNN_SA_TABLE_H
