// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-report.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace ns3::wsn
{
namespace
{

constexpr double DECIMETRES = 10;
constexpr double DBM_STEPS = -100; ///< powers are below 0 dBm, and go in hundredths

/// The layout stands once: `io` either writes or reads each field.
template <typename Self, typename Io>
void
VisitFields(Self& report, Io& io)
{
    io.Flags(report.excesses,
             {&report.isHead,
              &report.joinSent,
              &report.scheduleReceived,
              &report.toldAlone,
              &report.keptAwake});
    for (auto* count : {&report.advertsSent,
                        &report.advertsReceived,
                        &report.joinsReceived,
                        &report.schedulesSent,
                        &report.dataSent,
                        &report.dataReceived,
                        &report.slot,
                        &report.clusterSize})
    {
        io.Short(*count, 1);
    }
    for (auto* distance : {&report.distanceM, &report.maxDistanceM, &report.distToBaseStationM})
    {
        io.Short(*distance, DECIMETRES);
    }
    io.Short(report.advertPowerDbm, DBM_STEPS);
    io.Short(report.head, 1);
    io.Byte(report.code);
    io.Float(report.energySpentJ);
    io.Float(report.energyLeftJ);
    for (auto& excess : report.excesses)
    {
        io.Short(excess.member, 1);
        io.Short(excess.packets, 1);
    }
}

struct Writer
{
    Buffer::Iterator& at;

    /// The length of the list shares their byte.
    void Flags(const std::vector<Report::Excess>& list, std::initializer_list<const bool*> flags)
    {
        std::size_t bits = list.size();
        for (const bool* flag : flags)
        {
            bits = bits << 1 | (*flag ? 1 : 0);
        }
        at.WriteU8(static_cast<uint8_t>(bits));
    }

    void Byte(uint8_t value)
    {
        at.WriteU8(value);
    }

    void Short(double value, double scale)
    {
        at.WriteHtonU16(static_cast<uint16_t>(std::clamp(std::round(value * scale), 0.0, 65535.0)));
    }

    void Float(double value)
    {
        const auto narrow = static_cast<float>(value);
        uint32_t bits = 0;
        std::memcpy(&bits, &narrow, sizeof bits);
        at.WriteHtonU32(bits);
    }
};

struct Reader
{
    Buffer::Iterator& at;

    void Flags(std::vector<Report::Excess>& list, std::initializer_list<bool*> flags)
    {
        const unsigned bits = at.ReadU8();
        std::size_t shift = flags.size();
        list.resize(bits >> shift);
        for (bool* flag : flags)
        {
            *flag = (bits >> --shift & 1) != 0;
        }
    }

    void Byte(uint8_t& value)
    {
        value = at.ReadU8();
    }

    template <typename T>
    void Short(T& value, double scale)
    {
        value = static_cast<T>(at.ReadNtohU16() / scale + 0); // + 0 makes -0 plain 0
    }

    void Float(double& value)
    {
        const uint32_t bits = at.ReadNtohU32();
        float narrow = 0;
        std::memcpy(&narrow, &bits, sizeof bits);
        value = narrow;
    }
};

} // namespace

NS_OBJECT_ENSURE_REGISTERED(Report);

TypeId
Report::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::wsn::Report")
                                  .SetParent<Header>()
                                  .SetGroupName("WsnIds")
                                  .AddConstructor<Report>();
    return tid;
}

TypeId
Report::GetInstanceTypeId() const
{
    return GetTypeId();
}

uint32_t
Report::GetSerializedSize() const
{
    return FIXED_BYTES + HEARD_BYTES * static_cast<uint32_t>(std::min(heard.size(), MAX_HEARD)) +
           EXCESS_BYTES * static_cast<uint32_t>(excesses.size()) +
           COUNTER_BYTES * static_cast<uint32_t>(counters.size());
}

void
Report::Serialize(Buffer::Iterator start) const
{
    Writer writer{start};
    VisitFields(*this, writer);
    const std::size_t listed = std::min(heard.size(), MAX_HEARD);
    start.WriteU8(static_cast<uint8_t>(listed));
    for (std::size_t i = 0; i < listed; ++i)
    {
        start.WriteHtonU16(heard[i].sender);
        start.WriteU8(heard[i].adverts);
    }
    for (const double value : counters)
    {
        writer.Float(value);
    }
}

uint32_t
Report::Deserialize(Buffer::Iterator start)
{
    Reader reader{start};
    VisitFields(*this, reader);
    heard.resize(start.ReadU8());
    for (Heard& one : heard)
    {
        one.sender = start.ReadNtohU16();
        one.adverts = start.ReadU8();
    }
    for (double& value : counters)
    {
        reader.Float(value);
    }
    return GetSerializedSize();
}

void
Report::Print(std::ostream& os) const
{
    os << (isHead ? "head" : "member") << " sent=" << dataSent << " received=" << dataReceived
       << " heard=" << heard.size();
}

} // namespace ns3::wsn
