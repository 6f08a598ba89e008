// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LONG_WORK_H
#define WSN_LONG_WORK_H

#include "python/core/values.h"

#include <functional>
#include <optional>

namespace ns3::wsn::python
{

/// Connects the library's progress, and the forks of its workers, with the interpreter. Call it
/// once.
void PrepareLongWork();

/// Runs `work` without the GIL. Ctrl-C ends it, it shows its progress, and it leaves the thread's
/// OpenMP setting as it was. The notes that it makes are logged.
void RunLong(const std::function<void(Notes&)>& work);

/// The same for work that gives a value.
template <typename Work>
auto
ComputeLong(const Work& work)
{
    std::optional<std::invoke_result_t<Work, Notes&>> value;
    RunLong([&](Notes& notes) { value.emplace(work(notes)); });
    return std::move(value).value();
}

} // namespace ns3::wsn::python

#endif // WSN_LONG_WORK_H
