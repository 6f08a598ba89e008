// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/interruption.h"

#include <utility>

namespace ns3::wsn
{
namespace
{

thread_local Interruption* g_interruption = nullptr;

} // namespace

Interruption::Interruption(std::function<void()> poll)
    : m_poll(std::move(poll)),
      m_due(std::chrono::steady_clock::now() + INTERVAL),
      m_outer(std::exchange(g_interruption, this))
{
}

Interruption::~Interruption()
{
    g_interruption = m_outer;
}

void
Interruption::Check()
{
    if (g_interruption != nullptr && std::chrono::steady_clock::now() >= g_interruption->m_due)
    {
        CheckNow();
    }
}

void
Interruption::CheckNow()
{
    if (g_interruption != nullptr)
    {
        g_interruption->m_poll();
        g_interruption->m_due = std::chrono::steady_clock::now() + INTERVAL;
    }
}

} // namespace ns3::wsn
