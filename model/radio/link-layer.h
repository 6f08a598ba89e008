// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LINK_LAYER_H
#define WSN_LINK_LAYER_H

#include "model/radio/radio-wrapper.h"

#include "ns3/event-id.h"
#include "ns3/random-variable-stream.h"

namespace ns3::wsn
{

/// How the sending of one unicast frame ended.
struct Exchange
{
    enum class End
    {
        Acknowledged, ///< or sent, where nothing is acknowledged
        Unanswered,
        Abandoned, ///< it was given up before its retries were used
    };

    End end;
    uint32_t transmissions;
    std::optional<LossCause> loss; ///< for the bookkeeping: nothing if it arrived
};

/// What a link layer tells the routing above it.
class LinkUser
{
  public:
    virtual ~LinkUser() = default;
    /// Whether it takes the frames for that address, which is not the radio's own.
    virtual bool AnswersTo(RadioAddress address) const = 0;
    /// A frame that is not plain arrived, whomever it is for, and however often.
    virtual void OnHeard(const Frame& frame, double powerW) = 0;
    /// A routed or control frame for it, or for all, arrived for the first time.
    virtual void OnRouted(const Frame& frame) = 0;
    virtual void OnExchanged(const Frame& frame, const Exchange& exchange) = 0;
};

/**
 * Makes any radio's unicast frames reliable: one at a time, each is sent until it is acknowledged
 * or its retries are used. A receiver acknowledges every copy, and passes on only the first.
 */
class LinkLayer : public Object, public RadioWrapper, private RadioUser
{
  public:
    static TypeId GetTypeId();
    /// Whether an acknowledgement says that its sender has taken a packet to pass on.
    static bool AcknowledgesRouted(const Frame& answer);

    /// It joins the aggregate of the radio's device.
    void Attach(Radio& radio);
    int64_t AssignStreams(int64_t stream);
    void SetLinkUser(LinkUser* user);

    /// While this is on, it listens on the common code, whatever Listen and Sleep have asked for.
    void KeepAwake(bool awake);
    /// Gives its protocol a frame that routing has brought.
    void PassUp(const Frame& frame) const;

    void SetUser(RadioUser* user, uint16_t protocol) override;
    void Transmit(Frame frame) override;
    void DropQueued() override;
    void Listen(uint8_t code) override;
    void Sleep() override;
    Time GetSlotTime(uint32_t bytes) const override;
    Readings GetReadingsInTransit() const override;

    /// How long one try of such a packet takes, with the wait for its acknowledgement.
    Time GetTryTime(uint32_t bytes) const;

  private:
    /// The frame that is being sent.
    struct Sending
    {
        Frame frame;
        bool withRadio{false};
        bool arrived{false}; ///< which only the bookkeeping knows
        uint32_t retries{0};
        uint32_t transmissions{0};
        std::optional<LossCause> miss{};     ///< of its last try
        std::optional<Exchange::End> end{};  ///< once it is decided
        std::optional<uint8_t> answerCode{}; ///< once it has been on the air
    };

    void OnSent(const Frame& frame) override;
    void OnReceived(const Frame& frame, double powerW) override;
    void OnOverheard(const Frame& frame, double powerW) override;
    void OnNoise(uint8_t code, double neededGain) override;
    void OnGarbled(RadioAddress sender) override;
    void OnBatteryEmpty() override;
    void OnFate(const Frame& frame, const Fate& fate);

    bool Acknowledges() const;
    void SendNext();
    void Try();
    void OnSilence();
    /// It takes effect once the radio is done with the frame.
    void Conclude(Exchange::End end);
    void Report(const Frame& frame, const Exchange& exchange) const;
    void AbandonQueue();
    void AbandonAll();
    /// Notes its sequence number as its sender's last.
    bool IsRepeat(const Frame& frame);
    void Acknowledge(const Frame& frame);
    void Retune();

    uint32_t m_retries{0};
    LinkUser* m_linkUser{nullptr};
    std::optional<Sending> m_sending;
    EventId m_timer;
    uint32_t m_framesNumbered{0};
    std::vector<uint64_t> m_lastSequences;               ///< one of each sender
    std::array<Ptr<const Packet>, 2> m_acknowledgements; ///< of other frames, and of routed ones
    Time m_answerTime;
    std::optional<uint8_t> m_askedCode;
    bool m_answerDue{false}; ///< and must go ahead of its own frames
    bool m_keptAwake{false};
    Ptr<UniformRandomVariable> m_random{CreateObject<UniformRandomVariable>()};
};

} // namespace ns3::wsn

#endif // WSN_LINK_LAYER_H
