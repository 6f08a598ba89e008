// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DETECTOR_CHECKS_H
#define WSN_DETECTOR_CHECKS_H

#include "ns3/wsn-detector.h"

// Before a run, these throw if a detector's scores would mislead. They also give each recorded test
// the spelling of what the detector learns from. `live` is the schema of the running network.

namespace ns3::wsn
{

/// For a detector that loads that model from that file.
void CheckAgainstModel(DetectorData& data,
                       const Table& live,
                       const Pipeline& model,
                       const std::string& file);

/// For one that learns that task from its datasets, and on that schedule from the network.
void CheckAgainstTraining(DetectorData& data,
                          const Table& live,
                          Task task,
                          const TrainingSchedule& schedule);

/// For one that learns nothing.
void CheckUntrained(const DetectorData& data);

} // namespace ns3::wsn

#endif // WSN_DETECTOR_CHECKS_H
