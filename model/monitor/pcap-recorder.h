// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PCAP_RECORDER_H
#define WSN_PCAP_RECORDER_H

#include "ns3/wsn-sensor-network.h"

#include "ns3/pcap-file.h"

#include <filesystem>

namespace ns3::wsn
{

/// Writes every frame that an lr-wpan network sends, on all its channels, to one pcap file. It must
/// outlive the run.
class PcapRecorder
{
  public:
    PcapRecorder(Ptr<SensorNetwork> network, std::filesystem::path path);

    /// Throws if the file is not whole.
    void Close();

  private:
    void OnAir(Ptr<const Packet> packet);
    void Check() const;

    std::filesystem::path m_path;
    PcapFile m_file;
};

} // namespace ns3::wsn

#endif // WSN_PCAP_RECORDER_H
