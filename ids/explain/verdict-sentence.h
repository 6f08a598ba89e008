// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_VERDICT_SENTENCE_H
#define WSN_VERDICT_SENTENCE_H

#include "ns3/wsn-explanation.h"

namespace ns3::wsn
{

/// As `DescribeVerdict`, but without Shapley values, so it serves any judge. It says what sets the
/// node apart, which need not be what the judge went by.
std::string DescribeUnexplained(const Table& table,
                                const Table& honest,
                                const Answers& answers,
                                std::size_t row,
                                const std::string& subject);

} // namespace ns3::wsn

#endif // WSN_VERDICT_SENTENCE_H
