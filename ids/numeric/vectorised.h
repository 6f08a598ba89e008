// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_VECTORISED_H
#define WSN_VECTORISED_H

// The library is built for every processor of its architecture. Its few hot loops are also built
// for wider vector registers, and this header chooses among them at run time. Such a loop must give
// the same bits at every width, so no result may rest on a sum of floats across a vector's lanes.

#include <cstddef>
#include <type_traits>

namespace ns3::wsn
{

/// An instruction set, by the floats in its registers: 4 for SSE2 or NEON, 8 for AVX2, and 16 for
/// AVX-512.
template <std::size_t COUNT>
using FloatLanes = std::integral_constant<std::size_t, COUNT>;

/// The lanes of the widest instruction set that this processor has. Only tests change it, to
/// compare the narrower ones.
extern std::size_t g_floatLanes;

/// Calls `kernel()`, which is compiled for that instruction set along with all that it calls in its
/// own source file.
template <typename Kernel>
[[gnu::flatten, gnu::noinline]] auto
RunWith(FloatLanes<4>, const Kernel& kernel)
{
    return kernel();
}

#ifdef __x86_64__
template <typename Kernel>
[[gnu::target("avx2"), gnu::flatten, gnu::noinline]] auto
RunWith(FloatLanes<8>, const Kernel& kernel)
{
    return kernel();
}

template <typename Kernel>
[[gnu::target("avx512f,avx512vl,avx512dq,avx512bw"), gnu::flatten, gnu::noinline]] auto
RunWith(FloatLanes<16>, const Kernel& kernel)
{
    return kernel();
}
#endif

/// Calls `body(lanes)` with this processor's FloatLanes, for code that passes them to RunWith().
template <typename Body>
auto
WithWidestLanes(const Body& body)
{
#ifdef __x86_64__
    if (g_floatLanes == 16)
    {
        return body(FloatLanes<16>());
    }
    if (g_floatLanes == 8)
    {
        return body(FloatLanes<8>());
    }
#endif
    return body(FloatLanes<4>());
}

/// Calls `kernel()`, compiled for this processor's widest registers.
template <typename Kernel>
auto
Vectorised(const Kernel& kernel)
{
    return WithWidestLanes([&](auto lanes) { return RunWith(lanes, kernel); });
}

} // namespace ns3::wsn

#endif // WSN_VECTORISED_H
