// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_HARNESS_H
#define WSN_HARNESS_H

#include "ns3/wsn-error.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace ns3::wsn::test
{

/// A path in the project's checkout, or in its build folder.
std::filesystem::path SourcePath(const std::string& relative);
std::filesystem::path BuildPath(const std::string& relative);

/// A file in the folder that WSN_IDS_DATA names; empty if the variable is unset or empty.
std::filesystem::path RealData(const std::string& name);

/// Skips the test if no folder of datasets is named, and fails it if that folder lacks the file.
#define SKIP_WITHOUT_REAL_DATA(name)                                                               \
    if (::ns3::wsn::test::RealData(name).empty())                                                  \
    {                                                                                              \
        GTEST_SKIP() << "WSN_IDS_DATA is not set";                                                 \
    }                                                                                              \
    ASSERT_TRUE(std::filesystem::exists(::ns3::wsn::test::RealData(name)))                         \
        << "the folder that WSN_IDS_DATA names has no " << (name)

/// Whether WSN_IDS_THOROUGH is set, as it is for every change.
bool IsThorough();

/// How often a long test repeats itself, as over seeds or epochs.
int Repeats(int quick, int thorough);

std::string ReadFile(const std::filesystem::path& path);

/// The message of the bad-input Error that `action` throws. Fails the test if it throws none.
std::string BadInputMessage(const std::function<void()>& action);

struct ProgramResult
{
    int status;
    std::string out;
    std::string err;
};

/// An empty folder that goes away with the object.
class Scratch
{
  public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    std::filesystem::path operator/(const std::string& name) const;
    std::filesystem::path Write(const std::string& name, const std::string& content) const;
    /// The same, for a file that can be run.
    std::filesystem::path WriteProgram(const std::string& name, const std::string& content) const;
    /// Everything below the folder, hidden files too, as sorted relative paths.
    std::vector<std::string> List() const;

    /// Runs the wsn-ids program, or another, in this folder.
    ProgramResult Run(const std::vector<std::string>& arguments,
                      const std::filesystem::path& program = BuildPath("wsn-ids")) const;

  private:
    std::filesystem::path m_path;
};

} // namespace ns3::wsn::test

#endif // WSN_HARNESS_H
