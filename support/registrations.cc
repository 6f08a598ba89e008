// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/registrations.h"

#include <boost/scope_exit.hpp>

#include <utility>

namespace ns3::wsn
{
namespace
{

thread_local Registrations* g_collecting = nullptr;

} // namespace

Registrations::~Registrations()
{
    for (const auto& undo : m_undo)
    {
        undo();
    }
}

void
Registrations::Collect(const std::function<void()>& work)
{
    Registrations* outer = std::exchange(g_collecting, this);
    BOOST_SCOPE_EXIT_ALL(&)
    {
        g_collecting = outer;
    };
    work();
}

void
Registrations::AddUndo(std::function<void()> undo)
{
    if (g_collecting != nullptr)
    {
        g_collecting->m_undo.push_back(std::move(undo));
    }
}

} // namespace ns3::wsn
