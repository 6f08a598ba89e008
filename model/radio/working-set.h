// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_WORKING_SET_H
#define WSN_WORKING_SET_H

#include <array>
#include <cstdint>

namespace ns3::wsn
{

/**
 * Where the objects lie that one sensor touches to send a frame. Thousands of sensors do not fit in
 * the processor's cache, and waiting for each object in turn would take most of a run's time.
 */
class WorkingSet
{
  public:
    /// Objects beyond the capacity are left out, which costs only time.
    template <typename T>
    void Add(const T* object)
    {
        if (object != nullptr && m_count < CAPACITY)
        {
            m_starts[m_count] = reinterpret_cast<const char*>(object);
            m_bytes[m_count++] =
                sizeof(T); // NOLINT(bugprone-sizeof-expression): T may be a pointer
        }
    }

    /// A hint to the processor; it changes nothing. It must be inlined, or GCC drops the call.
    [[gnu::always_inline]] void Prefetch() const
    {
        for (std::size_t i = 0; i < m_count; ++i)
        {
            PrefetchBytes(m_starts[i], m_bytes[i]);
        }
    }

    [[gnu::always_inline]] static void PrefetchBytes(const char* start, std::size_t bytes)
    {
        constexpr std::size_t LINE_BYTES = 64;
        for (std::size_t offset = 0; offset < bytes; offset += LINE_BYTES)
        {
            __builtin_prefetch(start + offset);
        }
        __builtin_prefetch(start + bytes - 1);
    }

  private:
    static constexpr std::size_t CAPACITY = 12;

    std::array<const char*, CAPACITY> m_starts{};
    std::array<uint16_t, CAPACITY> m_bytes{};
    uint16_t m_count{0};
};

} // namespace ns3::wsn

#endif // WSN_WORKING_SET_H
