// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/monitor/pcap-recorder.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-radio.h"

#include "ns3/net-device.h"
#include "ns3/pointer.h"
#include "ns3/simulator.h"

namespace ns3::wsn
{
namespace
{

/// ns-3 leaves the checksum at 0, which a dissector would take for damage, so it is left out.
constexpr uint32_t LINKTYPE_IEEE802_15_4_NOFCS = 230;
constexpr uint32_t CHECKSUM_BYTES = 2;

} // namespace

PcapRecorder::PcapRecorder(Ptr<SensorNetwork> network, std::filesystem::path path)
    : m_path(std::move(path))
{
    for (Radio* radio : network->GetRadios())
    {
        PointerValue phy;
        if (!radio->GetDevice()->GetAttributeFailSafe("Phy", phy))
        {
            throw Error(
                "only lr-wpan's frames have a pcap format. Use that radio, or trace frames.");
        }
        phy.GetObject()->TraceConnectWithoutContext("PhyTxBegin",
                                                    MakeCallback(&PcapRecorder::OnAir, this));
    }
    m_file.Open(m_path.string(), std::ios::out);
    Check();
    m_file.Init(LINKTYPE_IEEE802_15_4_NOFCS);
}

void
PcapRecorder::OnAir(Ptr<const Packet> packet)
{
    constexpr int64_t MICROSECONDS = 1000000;
    Check();
    const int64_t now = Simulator::Now().GetMicroSeconds();
    m_file.Write(static_cast<uint32_t>(now / MICROSECONDS),
                 static_cast<uint32_t>(now % MICROSECONDS),
                 packet->CreateFragment(0, packet->GetSize() - CHECKSUM_BYTES));
}

void
PcapRecorder::Close()
{
    m_file.Close();
    Check();
}

void
PcapRecorder::Check() const
{
    if (m_file.Fail())
    {
        throw Error("could not write " + m_path.string() + ". Check the disk's free space.",
                    Error::Kind::Failure);
    }
}

} // namespace ns3::wsn
