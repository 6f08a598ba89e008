// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ERROR_H
#define WSN_ERROR_H

#include <stdexcept>
#include <string>
#include <vector>

namespace ns3::wsn
{

/// The one error that the library throws. Its message names the place, the cause and the remedy.
class Error : public std::runtime_error
{
  public:
    enum class Kind
    {
        BadInput, ///< the user can mend it: exit status 2
        Failure,  ///< anything else, such as a full disk: exit status 1
    };

    explicit Error(const std::string& message, Kind kind = Kind::BadInput)
        : std::runtime_error(message),
          m_kind(kind)
    {
    }

    Kind GetKind() const
    {
        return m_kind;
    }

  private:
    Kind m_kind;
};

/// The exit status for bad input. Any other failure has 1.
inline constexpr int EXIT_BAD_INPUT = 2;

/// The status of a process that ends with that exception.
int ExitStatusOf(const std::exception& exception);

/// "unknown <what> '<name>'", then the near matches among `known`, and the whole list.
std::string DescribeUnknown(const std::string& what,
                            const std::string& name,
                            const std::vector<std::string>& known);

/// Sentences that tell the user what the work decided or worked round. They never stop it.
using Notes = std::vector<std::string>;

} // namespace ns3::wsn

#endif // WSN_ERROR_H
