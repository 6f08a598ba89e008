// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/monitor/frame-recorder.h"

#include "model/radio/decibels.h"

namespace ns3::wsn
{
namespace
{

constexpr double ARRIVED = LOSS_CAUSE_NAMES.size();
constexpr double UNHEARD = ARRIVED + 1;

Table
EmptyFrames(std::vector<std::string> types)
{
    using Type = Column::Type;
    types.insert(types.end(), {"ack", "noise", "other"});
    std::vector<std::string> fates(LOSS_CAUSE_NAMES.begin(), LOSS_CAUSE_NAMES.end());
    fates.insert(fates.end(), {"arrived", "unheard"});
    return {{
        {"run", Type::Integer, Role::Key, "", "The simulation run, from 0"},
        {"round", Type::Integer, Role::Key, "", "The round in which it ended, from 1"},
        {"time_s", Type::Real, Role::Key, "s", "When it went on the air, or was given up"},
        {"sender", Type::Integer, Role::Key, "", "The sensor; base stations follow the last one"},
        {"receiver", Type::Integer, Role::Key, "", "Whom it was for; -1 for all"},
        {"type", Type::Category, Role::Truth, "", "What it carried", types},
        {"code", Type::Integer, Role::Truth, "", "Its spreading code, or channel of the band"},
        {"bytes", Type::Integer, Role::Truth, "bytes", "Its packet's size"},
        {"power_dbm", Type::Real, Role::Truth, "dBm", "As sent; missing if it never was"},
        {"receivers", Type::Integer, Role::Truth, "", "Those it was for that got it whole"},
        {"fate",
         Type::Category,
         Role::Truth,
         "",
         "arrived, unheard (a broadcast), or why not",
         fates},
    }};
}

} // namespace

FrameRecorder::FrameRecorder(Ptr<SensorNetwork> network, DatasetWriter& writer)
    : m_network(PeekPointer(network)),
      m_writer(writer),
      m_numbers(BROADCAST + 1, -1),
      m_rows(EmptyFrames(network->GetPacketTypes()))
{
    double number = 0;
    for (Radio* radio : network->GetRadios())
    {
        m_numbers[radio->GetRadioAddress()] = number++;
        dynamic_cast<Object&>(*radio).TraceConnectWithoutContext(
            "Fate",
            MakeCallback(&FrameRecorder::OnFate, this));
    }
}

void
FrameRecorder::OnFate(const Frame& frame, const Fate& fate)
{
    const double heard = fate.receivers > 0 ? ARRIVED : UNHEARD;
    const std::size_t types = m_rows.Get("type").categories.size(); // the last: ack, noise, other
    const std::size_t type = frame.kind == Frame::Kind::Acknowledgement ? types - 3
                             : frame.protocol == m_network->GetProtocol()
                                 ? m_network->GetPacketType(*frame.packet)
                                 : types - (frame.noise ? 2 : 1);
    auto column = m_rows.columns.begin();
    for (const double value : {0.0,
                               static_cast<double>(m_network->GetRound()),
                               fate.start.GetSeconds(),
                               m_numbers[frame.source],
                               m_numbers[frame.destination],
                               static_cast<double>(type),
                               static_cast<double>(frame.code),
                               static_cast<double>(frame.packet->GetSize()),
                               fate.powerW > 0 ? WToDbm(fate.powerW) : NAN,
                               static_cast<double>(fate.receivers),
                               fate.loss ? static_cast<uint8_t>(*fate.loss) : heard})
    {
        column++->values.push_back(value);
    }
    constexpr std::size_t BATCH_ROWS = 4096;
    if (m_rows.Rows() == BATCH_ROWS)
    {
        Flush();
    }
}

void
FrameRecorder::Flush()
{
    m_writer.Append("frames", m_rows);
    m_rows = m_rows.Select({});
}

} // namespace ns3::wsn
