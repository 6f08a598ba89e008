// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RADIO_H
#define WSN_RADIO_H

#include "ns3/wsn-frame.h"

#include "ns3/nstime.h"
#include "ns3/traced-callback.h"

#include <deque>
#include <optional>

namespace ns3
{
class NetDevice;
}

namespace ns3::wsn
{

class MeasuredLinks;
class RadioEnergyModel;
class WorkingSet;

/// What became of a frame that a radio was given.
struct Fate
{
    Time start;                    ///< when it went on the air, or was given up
    double powerW{0};              ///< as sent; 0 if it never was
    uint32_t receivers{0};         ///< those that it was meant for, and that got it whole
    std::optional<LossCause> loss; ///< a broadcast that went out whole has none
};

/// What a radio tells the protocol above it.
class RadioUser
{
  public:
    virtual ~RadioUser() = default;

    /// One of this radio's frames went on the air.
    virtual void OnSent(const Frame& frame) = 0;
    /// A frame for this radio, or for all, arrived whole.
    virtual void OnReceived(const Frame& frame, double powerW) = 0;

    /// A frame for another radio arrived whole. See Radio::EnableOverhearing.
    virtual void OnOverheard(const Frame& /*frame*/, double /*powerW*/)
    {
    }

    /// One of this radio's frames was never sent, or missed its one destination. No real sender
    /// would know, so this serves the bookkeeping alone.
    virtual void OnLost(const Frame& /*frame*/, LossCause /*cause*/)
    {
    }

    /// A base station's radio senses noise on that code. To get through it on another code, a frame
    /// must be `neededGain` times as loud as the weakest that the radio can receive.
    virtual void OnNoise(uint8_t /*code*/, double /*neededGain*/)
    {
    }

    /// A base station's radio senses a carrier in that sender's slot, and cannot read the frame.
    /// The sender is BROADCAST if no slot tells who it was.
    virtual void OnGarbled(RadioAddress /*sender*/)
    {
    }

    virtual void OnBatteryEmpty()
    {
    }
};

/// All that the protocol knows of a radio. Each is also an Object with the trace source Fate.
class Radio
{
  public:
    using FateTracedCallback = void (*)(const Frame& frame, const Fate& fate);

    virtual ~Radio() = default;

    virtual Ptr<NetDevice> GetDevice() = 0;

    /// Frames of that protocol go to `user`; others go up the node's ordinary stack.
    virtual void SetUser(RadioUser* user, uint16_t protocol);

    /// From now on, a frame that reaches it arrives only with the chance that its link has.
    void SetLinks(MeasuredLinks* links);
    /// The farthest that a frame of the usual power is received; 0 if only its power limits it.
    double GetRangeM() const;
    virtual RadioAddress GetRadioAddress() const = 0;

    /// Queues a frame. A sleeping radio wakes for it, and sleeps again.
    virtual void Transmit(Frame frame) = 0;
    /// For how long its queue is sure to stay full while no trace would tell of a frame that it
    /// turns away; 0 if it cannot say.
    virtual Time GetRefusalTime() const;
    /// Gives up the frames that are not yet on the air, as lost to congestion.
    virtual void DropQueued() = 0;
    virtual void Listen(uint8_t code) = 0;
    virtual void Sleep() = 0;
    /// Makes it a base station's radio: while awake, it also receives frames that are addressed to
    /// it on other codes than its own, up to GetMaxCodes() at once.
    virtual void ReceiveOnAllCodes() = 0;

    /// From now on, while it listens, its user also gets the frames that are meant for others.
    virtual void EnableOverhearing() = 0;
    virtual bool SensesCarrier(uint8_t code) const = 0;
    /// How long it takes to send a packet of that size once.
    virtual Time GetAirtime(uint32_t bytes) const = 0;
    /// How long a slot for such a packet must be, with its acknowledgement and its retries.
    virtual Time GetSlotTime(uint32_t bytes) const;
    virtual uint32_t GetMaxPacketBytes() const = 0;
    /// Whether a frame's power follows from its range.
    virtual bool ControlsPower() const = 0;
    /// The codes are numbered from 0 up to this.
    virtual uint8_t GetLastCode() const = 0;
    /// How many codes can reach a receiver at once and still be told apart.
    virtual uint32_t GetMaxCodes() const = 0;
    /// The true distance, which serves the bookkeeping.
    virtual double GetDistanceM(RadioAddress other) const = 0;
    /// How far away a sender seems, if its frame was sent for `rangeM` and arrived with `powerW`.
    /// A frame that is sent back for that distance arrives with the margin to spare.
    virtual double EstimateDistanceM(double rangeM, double powerW) const = 0;
    /// How far a frame that is sent for `rangeM` disturbs receivers on other codes.
    virtual double GetCrosstalkRangeM(double rangeM) const = 0;
    /// The readings in frames that are queued or on the air.
    virtual Readings GetReadingsInTransit() const = 0;

    /// Pays for fusing that many bits of input.
    virtual void SpendOnFusion(uint64_t bits) = 0;
    /// What sending one packet would cost.
    virtual double EstimateSendingJ(uint32_t bytes, double rangeM) const = 0;
    /// What it would cost to listen for that long, and to receive that many bytes meanwhile.
    virtual double EstimateListeningJ(double bytes, Time duration) const = 0;
    double GetEnergySpentJ() const;
    /// Infinite for a radio on mains power.
    double GetEnergyLeftJ() const;

    /// Names the objects that sending a frame touches.
    virtual void AddTo(WorkingSet& /*objects*/) const
    {
    }

  protected:
    /// Null if the frame is of another protocol than the user's.
    RadioUser* UserOf(const Frame& frame) const
    {
        return frame.protocol == m_userProtocol ? m_user : nullptr;
    }

    /// Takes on the battery and the limits of a radio for which it stands.
    void StandFor(const Radio& other);
    /// Draws whether a measured link loses a frame that has reached this radio.
    bool Fades(const Frame& frame) const;

    /// Tells the trace source, and the user if the frame was lost.
    void Announce(const Frame& frame, const Fate& fate) const;
    /// The same for a frame that never went on the air.
    void GiveUp(const Frame& frame, LossCause cause) const;
    void AnnounceNoise(uint8_t code, double neededGain) const;
    void AnnounceGarbled(RadioAddress sender) const;
    void AnnounceEmptyBattery() const;
    Frame Dequeue();
    /// Gives up all that is queued.
    void EmptyQueue(LossCause cause);
    /// Those readings, and the ones in the queue.
    Readings WithQueued(Readings readings) const;

    const RadioEnergyModel* m_energyModel{nullptr};
    double m_rangeM{0};
    uint32_t m_queueLength{0};
    std::deque<Frame> m_queue;
    TracedCallback<const Frame&, const Fate&> m_fateTrace;

  private:
    MeasuredLinks* m_links{nullptr};
    RadioUser* m_user{nullptr};
    uint16_t m_userProtocol{0};
};

} // namespace ns3::wsn

#endif // WSN_RADIO_H
