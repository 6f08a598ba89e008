// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_MEASURED_LINKS_H
#define WSN_MEASURED_LINKS_H

#include "ns3/wsn-frame.h"

#include "ns3/propagation-loss-model.h"
#include "ns3/random-variable-stream.h"

#include <filesystem>
#include <memory>
#include <unordered_map>

namespace ns3::wsn
{

/// The links of a testbed on one channel, as they were measured over time.
struct LinkTrace
{
    struct Link
    {
        uint32_t receiver;
        double powerDbm;
        double deliveryRatio;
    };

    /// All that heard one sender at one time.
    struct Measurement
    {
        double timeS; ///< from the channel's first row
        std::vector<Link> links;
    };

    /// Reads a K7 file, plain or gzipped. Channel -1 is the file's lowest. Whatever is wrong
    /// throws, with its line.
    static LinkTrace Read(const std::filesystem::path& path, int channel = -1);

    /// By the sender's latest measurement, or before that by its first. Null if nothing arrived.
    const Link* Find(uint32_t sender, uint32_t receiver, double timeS) const;

    std::vector<std::vector<Measurement>> bySender; ///< one list for each node, in order of time
};

/// A loss model that takes each link from a trace, whatever the positions and the power.
class MeasuredLinks : public PropagationLossModel
{
  public:
    /// Below any power that a testbed's radio reports.
    static constexpr double SENSITIVITY_DBM = -106;

    static TypeId GetTypeId();
    explicit MeasuredLinks(std::shared_ptr<const LinkTrace> trace);

    /// Says which of the trace's nodes the radio with the next address is.
    void Add(Ptr<MobilityModel> mobility, uint32_t node);
    /// Draws whether one frame is lost on the link, as it now is.
    bool DrawLoss(RadioAddress sender, RadioAddress receiver);

  private:
    double DoCalcRxPower(double txPowerDbm,
                         Ptr<MobilityModel> a,
                         Ptr<MobilityModel> b) const override;
    int64_t DoAssignStreams(int64_t stream) override;

    std::shared_ptr<const LinkTrace> m_trace;
    std::vector<uint32_t> m_nodes; ///< by address
    std::unordered_map<const MobilityModel*, uint32_t> m_nodeOf;
    Ptr<UniformRandomVariable> m_random{CreateObject<UniformRandomVariable>()};
};

} // namespace ns3::wsn

#endif // WSN_MEASURED_LINKS_H
