// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DERIVATION_H
#define WSN_DERIVATION_H

#include "ids/preprocess/context.h"
#include "ids/preprocess/signs.h"

#include <optional>

namespace ns3::wsn
{

/// The derived columns that some models need, for one stream of records.
class Derivation
{
  public:
    /// For the model of `options`, and those others.
    explicit Derivation(const PipelineOptions& options,
                        const std::vector<ModelChoice>& others = {});

    /// As ContextStage::Apply. Signs that a model only prefers are left out if the rows cannot give
    /// them, with a note if they look like LEACH's.
    Table Apply(Table rows, Notes& notes);
    Table Apply(Table rows);

  private:
    std::optional<ContextStage> m_context;
    std::optional<SignStage> m_signs;
    bool m_signsRequired;
};

} // namespace ns3::wsn

#endif // WSN_DERIVATION_H
