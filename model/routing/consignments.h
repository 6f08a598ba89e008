// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CONSIGNMENTS_H
#define WSN_CONSIGNMENTS_H

#include "ns3/wsn-ledger.h"

#include <unordered_map>

namespace ns3::wsn
{

/**
 * The bookkeeping of routed packets. A lost acknowledgement, or two radios under one identity, can
 * leave several nodes with a copy. Its readings are delivered when the first copy arrives, and lost
 * when the last one is gone.
 */
class Consignments
{
  public:
    /// One node's hold on a packet.
    class Copy
    {
      public:
        Copy(Consignments& all, uint64_t number);
        Copy(Copy&& other) noexcept;
        Copy& operator=(Copy&& other) noexcept;
        ~Copy();

        uint64_t GetNumber() const;
        /// Says why it is about to go. The last cause that any copy gives is the packet's.
        void Blame(LossCause cause) const;

      private:
        Consignments* m_all;
        uint64_t m_number;
    };

    explicit Consignments(Ledger& ledger);

    /// Takes over the frame's readings.
    Copy Open(const Frame& frame);
    /// Gives the frame of a packet that has reached a root its readings. False if another copy has
    /// come first.
    bool Deliver(Frame& frame);
    Readings GetPending() const;

  private:
    struct Consignment
    {
        Readings readings;
        bool bogus;
        uint32_t copies{0};
        LossCause cause{LossCause::Dropped}; ///< if a node acknowledged it, and did not take it
        bool delivered{false};
    };

    Ledger& m_ledger;
    uint64_t m_opened{0};
    std::unordered_map<uint64_t, Consignment> m_open;
};

} // namespace ns3::wsn

#endif // WSN_CONSIGNMENTS_H
