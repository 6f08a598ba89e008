// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CLI_REPORT_H
#define WSN_CLI_REPORT_H

#include "cli/verb.h"

#include <filesystem>

namespace ns3::wsn::cli
{

/// The report that follows each job which stores results.
class ReportArguments
{
  public:
    void Declare(Arguments& arguments);
    bool IsWanted() const;
    /// Call it with the job's folder, once that is written. Returns a line for the user, or none.
    std::string Write(const std::filesystem::path& folder, Notes& notes) const;

  private:
    bool m_unwanted{false};
};

} // namespace ns3::wsn::cli

#endif // WSN_CLI_REPORT_H
