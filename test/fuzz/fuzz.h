// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FUZZ_H
#define WSN_FUZZ_H

#include "ns3/wsn-error.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string_view>

namespace ns3::wsn::fuzz
{

namespace fs = std::filesystem;

/// Each target defines it. Files go in the working folder, which is the fuzzer's own.
void Try(std::string_view input);

inline fs::path
Write(const fs::path& path, std::string_view content)
{
    std::ofstream(path, std::ios::binary) << content;
    return path;
}

/// A fresh copy of a file in test/stored/v1.
inline fs::path
Copy(const fs::path& sample, const fs::path& path)
{
    fs::copy_file(fs::path(WSN_IDS_SOURCE_DIR) / "test/stored/v1" / sample,
                  path,
                  fs::copy_options::overwrite_existing);
    return path;
}

/// Reads the input as a row of decisions. Bytes changed at random in a binary file would test its
/// library; these make the edits that a user of that library can.
class Choices
{
  public:
    explicit Choices(std::string_view input)
        : m_left(input)
    {
    }

    bool AreLeft() const
    {
        return !m_left.empty();
    }

    std::size_t Below(std::size_t count)
    {
        std::size_t number = 0;
        for (const unsigned char byte : Take(count > 256 ? 2 : 1))
        {
            number = 256 * number + byte;
        }
        return number % std::max<std::size_t>(count, 1);
    }

    template <typename List>
    typename List::value_type Among(const List& list)
    {
        return list.at(Below(list.size()));
    }

    double Number()
    {
        constexpr double INF = std::numeric_limits<double>::infinity();
        constexpr double MISSING = std::numeric_limits<double>::quiet_NaN();
        constexpr std::array
            EDGES{0.5, 1e-300, 65536.0, 0x1p31, 0x1p32, 0x1p63, 1e300, INF, MISSING};
        const double size = Below(2) == 0 ? static_cast<double>(Below(256)) : Among(EDGES);
        return Below(4) == 0 ? -size : size;
    }

    std::string Text()
    {
        return std::string(Take(Below(24)));
    }

  private:
    std::string_view Take(std::size_t bytes)
    {
        const std::string_view taken = m_left.substr(0, bytes);
        m_left.remove_prefix(taken.size());
        return taken;
    }

    std::string_view m_left;
};

} // namespace ns3::wsn::fuzz

/// Anything but a result or the refusal of bad input is a finding.
extern "C" int
LLVMFuzzerTestOneInput(const uint8_t* data, std::size_t size)
{
    try
    {
        ns3::wsn::fuzz::Try({reinterpret_cast<const char*>(data), size});
    }
    catch (const ns3::wsn::Error& error)
    {
        if (error.GetKind() != ns3::wsn::Error::Kind::BadInput)
        {
            throw;
        }
    }
    return 0;
}

#endif // WSN_FUZZ_H
