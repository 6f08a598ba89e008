// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_COSTS_H
#define WSN_COSTS_H

#include "ns3/wsn-pipeline.h"

#include <optional>

namespace ns3::wsn
{

/// What a model said of some rows.
struct Answers
{
    std::vector<std::string> classes;
    Matrix probabilities;            ///< [rows][classes]
    std::optional<double> seconds{}; ///< to encode and classify them all, if that was timed
};

Answers TimedAnswers(const Pipeline& pipeline, const Table& records);

/// The size of the file that Pipeline::Save writes.
std::size_t ModelBytes(const Pipeline& pipeline);

} // namespace ns3::wsn

#endif // WSN_COSTS_H
