// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/routing/consignments.h"

#include <utility>

namespace ns3::wsn
{

Consignments::Copy::Copy(Consignments& all, uint64_t number)
    : m_all(&all),
      m_number(number)
{
    ++all.m_open.at(number).copies;
}

Consignments::Copy::Copy(Copy&& other) noexcept
    : m_all(std::exchange(other.m_all, nullptr)),
      m_number(other.m_number)
{
}

Consignments::Copy&
Consignments::Copy::operator=(Copy&& other) noexcept
{
    std::swap(m_all, other.m_all);
    std::swap(m_number, other.m_number);
    return *this;
}

Consignments::Copy::~Copy()
{
    if (m_all == nullptr)
    {
        return;
    }
    const auto entry = m_all->m_open.find(m_number);
    if (--entry->second.copies == 0)
    {
        m_all->m_ledger.Lose(entry->second.readings, entry->second.cause);
        m_all->m_open.erase(entry);
    }
}

uint64_t
Consignments::Copy::GetNumber() const
{
    return m_number;
}

void
Consignments::Copy::Blame(LossCause cause) const
{
    m_all->m_open.at(m_number).cause = cause;
}

Consignments::Consignments(Ledger& ledger)
    : m_ledger(ledger)
{
}

Consignments::Copy
Consignments::Open(const Frame& frame)
{
    m_open.emplace(++m_opened, Consignment{frame.readings, frame.bogus});
    return {*this, m_opened};
}

bool
Consignments::Deliver(Frame& frame)
{
    Consignment& consignment = m_open.at(frame.consignment);
    frame.readings = std::exchange(consignment.readings, {});
    frame.bogus = consignment.bogus;
    return !std::exchange(consignment.delivered, true);
}

Readings
Consignments::GetPending() const
{
    Readings pending;
    for (const auto& entry : m_open)
    {
        pending += entry.second.readings;
    }
    return pending;
}

} // namespace ns3::wsn
