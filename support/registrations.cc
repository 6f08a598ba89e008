// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/registrations.h"

#include <memory>
#include <utility>

namespace ns3::wsn
{
namespace
{

thread_local Registrations* g_collecting = nullptr;

} // namespace

Registrations::~Registrations()
{
    Undo();
}

void
Registrations::Undo()
{
    for (const auto& undo : std::exchange(m_undo, {}))
    {
        undo();
    }
}

void
Registrations::Collect(const std::function<void()>& work)
{
    const auto restore = [outer = g_collecting](Registrations*) { g_collecting = outer; };
    const std::unique_ptr<Registrations, decltype(restore)> guard(g_collecting = this, restore);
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
