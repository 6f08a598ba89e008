// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_AGREEMENT_H
#define WSN_AGREEMENT_H

#include "ns3/wsn-pipeline.h"

namespace ns3::wsn
{

/// The columns, texts, classes and view that a model knows, without rows: a pattern for SpellLike.
Table LearnedBy(const Pipeline& model);

/// Why a model of those classes cannot be scored on these rows: only one side has class codes.
std::optional<std::string> WhyClassesDiffer(Task task,
                                            const std::vector<std::string>& learned,
                                            const Table& tested);

} // namespace ns3::wsn

#endif // WSN_AGREEMENT_H
