// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/numeric/vectorised.h"

namespace ns3::wsn
{
namespace
{

std::size_t
CountFloatLanes()
{
#ifdef __x86_64__
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw"))
    {
        return 16;
    }
    if (__builtin_cpu_supports("avx2"))
    {
        return 8;
    }
#endif
    return 4;
}

} // namespace

std::size_t g_floatLanes = CountFloatLanes();

} // namespace ns3::wsn
