// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FRAME_RECORDER_H
#define WSN_FRAME_RECORDER_H

#include "datasets/formats/dataset-writer.h"

#include "ns3/wsn-radio.h"
#include "ns3/wsn-sensor-network.h"

namespace ns3::wsn
{

/// Streams a row for every frame of a network to the table `frames`. It must outlive the run.
class FrameRecorder
{
  public:
    FrameRecorder(Ptr<SensorNetwork> network, DatasetWriter& writer);

    /// Hands the writer the rows that are still held.
    void Flush();

  private:
    void OnFate(const Frame& frame, const Fate& fate);

    SensorNetwork* m_network;
    DatasetWriter& m_writer;
    std::vector<double> m_numbers; ///< of the nodes, by radio address
    Table m_rows;
};

} // namespace ns3::wsn

#endif // WSN_FRAME_RECORDER_H
