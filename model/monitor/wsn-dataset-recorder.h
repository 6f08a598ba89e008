// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASET_RECORDER_H
#define WSN_DATASET_RECORDER_H

#include "ns3/wsn-sensor-network.h"

#include <filesystem>

namespace ns3::wsn
{

class DatasetWriter;
class FrameRecorder;

/// Streams a network's records to an HDF5 file as its rounds end. It must outlive the run.
class DatasetRecorder
{
  public:
    /// `scenario` is stored with the records, to say how they were made. They are the true
    /// counters, unless `source` is given.
    DatasetRecorder(Ptr<SensorNetwork> network,
                    const std::filesystem::path& path,
                    std::string scenario = "",
                    Ptr<RecordSource> source = nullptr);
    ~DatasetRecorder();

    /// Also writes a row for every frame. Call it before the run.
    void TraceFrames();

    /// Adds the tables of rounds, nodes and stations, and finishes the file. Call it before
    /// Simulator::Destroy.
    void Close();

  private:
    void OnRecords(uint32_t round, const Table& records);

    Ptr<SensorNetwork> m_network;
    std::unique_ptr<DatasetWriter> m_writer;
    std::unique_ptr<FrameRecorder> m_frames;
    std::string m_scenario;
};

/// The version of ns-3 that the module was built with, such as "3.37".
std::string Ns3Version();

} // namespace ns3::wsn

#endif // WSN_DATASET_RECORDER_H
