// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/progress.h"

#include "support/interruption.h"

#include <mutex>
#include <utility>

namespace ns3::wsn
{
namespace
{

std::mutex g_mutex;
Progress::Listener g_listener;
const Progress* g_reported = nullptr;

} // namespace

void
Progress::SetListener(Listener listener)
{
    const std::lock_guard lock(g_mutex);
    g_listener = std::move(listener);
}

Progress::Progress(std::string what, std::size_t total)
    : m_what(std::move(what)),
      m_total(total)
{
    Advance(0);
}

Progress::~Progress()
{
    const std::lock_guard lock(g_mutex);
    if (g_reported == this)
    {
        g_reported = nullptr;
        if (g_listener)
        {
            g_listener(m_what, m_total, m_total);
        }
    }
}

void
Progress::Advance(std::size_t steps)
{
    std::unique_lock lock(g_mutex);
    m_done += steps;
    if (g_reported == nullptr)
    {
        g_reported = this;
    }
    if (g_reported == this && g_listener && m_done < m_total)
    {
        g_listener(m_what, m_done, m_total);
    }
    lock.unlock();
    if (steps > 0) // the constructor must not throw, since the object is already reported
    {
        Interruption::Check();
    }
}

} // namespace ns3::wsn
