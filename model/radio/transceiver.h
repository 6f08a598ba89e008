// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TRANSCEIVER_H
#define WSN_TRANSCEIVER_H

#include "model/radio/air-log.h"
#include "model/radio/first-order-energy-model.h"
#include "model/radio/prefetched-event.h"

#include "ns3/wsn-frame.h"

#include "ns3/event-id.h"
#include "ns3/mobility-model.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace ns3::wsn
{

class RadioNetDevice;

/// Radios at one spot count as a centimetre apart, which keeps every power finite.
inline constexpr double LEAST_DISTANCE_SQUARED_M2 = 1e-4;

inline double
SpanSquaredM2(const Vector& a, const Vector& b)
{
    return std::max(DistanceSquaredM2(a, b), LEAST_DISTANCE_SQUARED_M2);
}

/// Charges a radio's one current activity to its battery, by the share of it that took place.
class EnergyMeter
{
  public:
    void SetModel(Ptr<FirstOrderEnergyModel> model)
    {
        m_model = model;
    }

    FirstOrderEnergyModel& Model() const
    {
        return *PeekPointer(m_model);
    }

    /// Times are in ticks. If the battery cannot pay for it all, it empties at the right moment.
    void Begin(double costJ, int64_t now, int64_t duration);
    /// The activity ran to its end.
    void Complete();
    /// It was cut short now.
    void Interrupt();
    /// A cost that takes no time.
    void SpendAtOnce(double energyJ);

  private:
    void WatchBattery(int64_t now);
    void Settle(double energyJ);

    Ptr<FirstOrderEnergyModel> m_model;
    double m_costJ{0};
    int64_t m_start{0};
    int64_t m_duration{1};
    std::optional<EventId> m_exhaustion;
};

/// One half-duplex radio as the channel sees it. RadioChannel alone changes it.
struct alignas(64) Transceiver
{
    Vector GetPosition() const
    {
        return fixedPosition ? *fixedPosition : mobility->GetPosition();
    }

    /// Asks the processor for what every frame in range touches.
    [[gnu::always_inline]] void Prefetch() const
    {
        __builtin_prefetch(&fixedPosition);
        __builtin_prefetch(&meter);
        __builtin_prefetch(&heard);
    }

    std::optional<Vector> fixedPosition; ///< until it first moves
    RadioAddress address{0};
    bool dead{false};
    bool sending{false};
    std::optional<uint8_t> listeningCode;
    bool receivesAllCodes{false};
    bool promiscuous{false}; ///< its node's stack also wants the frames for others
    bool overhears{false};   ///< so does its user
    EnergyMeter meter;

    // While it receives:
    Transceiver* heard{nullptr};
    double signalW{0};
    int64_t paidUntil{0}; ///< in ticks; see RadioChannel::ChargeListeners

    RadioNetDevice* device{nullptr};
    Ptr<MobilityModel> mobility;
    std::size_t listenerIndex{0};                     ///< its place among that code's listeners
    std::optional<std::vector<Transceiver*>> inRange; ///< see RadioChannel::FindInRange

    // While it sends:
    Frame frame;
    Burst burst{};
    Ptr<PrefetchedEvent> finish;          ///< one serves all its frames
    const Transceiver* foreseen{nullptr}; ///< the receiver that this event names
    std::vector<Transceiver*> receivers;  ///< those that locked on; some may have let go since
    Transceiver* demodulator{nullptr};    ///< the destination, if it receives beside its own code
    LossCause miss{};                     ///< the cause to give if the destination does not get it
};

} // namespace ns3::wsn

#endif // WSN_TRANSCEIVER_H
