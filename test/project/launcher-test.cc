// SPDX-License-Identifier: GPL-2.0-or-later

// The launcher and CMake's search for ns-3, on systems that mocks stand in for.

#include "test/harness/harness.h"

#include <unistd.h>

namespace ns3::wsn::test
{
namespace
{

namespace fs = std::filesystem;

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// A system that has no package installed. Its apt offers all but ccache, and its CMake succeeds.
class Launcher : public testing::Test
{
  protected:
    void SetUp() override
    {
        Mock("dpkg-query", "sed 's/^/installed /' installed");
        Mock("apt-get", R"(echo "noise of apt"; case "$*" in *install*)
            for word; do echo "$word"; done | sed '1,/recommends/d' >>installed; esac)");
        OfferNs3("3.41-1");
        Mock("cmake", "touch build/cmake_install.cmake");
        Mock("micromamba", "exit 1");
    }

    void Mock(const std::string& name, const std::string& script) const
    {
        m_scratch.WriteProgram("bin/" + name, "#!/bin/sh\n" + script + "\n");
    }

    void OfferNs3(const std::string& version) const
    {
        Mock("apt-cache",
             R"sh(shift; for name; do
            case $name in ccache) version="(none)";; *ns3*) version=)sh" +
                 version + R"sh(;; *) version=1;; esac
            printf '%s:\n  Installed: (none)\n  Candidate: %s\n' $name $version; done)sh");
    }

    ProgramResult Build(const std::string& variables = "", const std::string& settings = "") const
    {
        return m_scratch.Run({"-c",
                              "unset CMAKE_PREFIX_PATH ns3_DIR ns3_ROOT; PATH=$PWD/bin:$PATH " +
                                  variables + " WSN_IDS_BUILD=build \"$0\" build " + settings,
                              SourcePath("wsn-ids")},
                             "sh");
    }

    std::string Installed() const
    {
        return ReadFile(m_scratch / "installed");
    }

    Scratch m_scratch;
};

#define SKIP_UNLESS_ROOT()                                                                         \
    if (geteuid() != 0 || fs::exists("/usr/local/lib/cmake/ns3"))                                  \
    {                                                                                              \
        GTEST_SKIP()                                                                               \
            << "the launcher installs unasked only as root, and ns-3 only if there is none";       \
    }

TEST_F(Launcher, InstallsWhatAptHasQuietlyAndDoesNotAskAgainForTheRest)
{
    SKIP_UNLESS_ROOT();
    const ProgramResult first = Build();
    EXPECT_EQ(first.status, 0);
    EXPECT_THAT(first.out + first.err,
                AllOf(HasSubstr("could not install ccache"), Not(HasSubstr("noise"))));
    EXPECT_THAT(Installed(),
                AllOf(HasSubstr("g++\n"), HasSubstr("libns3-dev\n"), Not(HasSubstr("ccache"))));
    EXPECT_THAT(Build().err, Not(HasSubstr("ccache")));
}

TEST_F(Launcher, LeavesOutAnNs3ThatIsTooOld)
{
    SKIP_UNLESS_ROOT();
    OfferNs3("3.35+dfsg-1ubuntu1");
    EXPECT_THAT(Build().err, AllOf(HasSubstr("too old"), Not(HasSubstr("libns3-dev"))));
    EXPECT_THAT(Installed(), AllOf(HasSubstr("g++\n"), Not(HasSubstr("ns3"))));
}

TEST_F(Launcher, LeavesOutNs3IfTheUserHasOne)
{
    m_scratch.Write("own/lib64/cmake/ns3/ns3Config.cmake", "");
    EXPECT_THAT(Build("CMAKE_PREFIX_PATH=/nowhere:$PWD/own").err,
                AllOf(HasSubstr("libhdf5-dev"), Not(HasSubstr("libns3-dev"))));
}

TEST_F(Launcher, LetsCMakeDecideIfNothingCanBeInstalled)
{
    Mock("apt-get", "exit 100");
    EXPECT_EQ(Build().status, 0);
    EXPECT_THAT(Build().err, HasSubstr("needs these packages")) << "the failure may pass";

    fs::remove_all(m_scratch / "build");
    Mock("cmake", "echo 'CMake Error: no HDF5'; exit 1");
    const ProgramResult result = Build();
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, testing::ContainsRegex("no HDF5.*may be missing: .*libhdf5-dev"));
}

TEST_F(Launcher, SettingsThatFailLeaveAWorkingBuildAsItWas)
{
    ASSERT_EQ(Build().status, 0);
    const std::string working =
        "CMAKE_HOME_DIRECTORY:INTERNAL=" + fs::canonical(SourcePath("")).string() + "\n";
    m_scratch.Write("build/CMakeCache.txt", working);
    Mock("cmake", "echo spoilt >>build/CMakeCache.txt; exit 1");
    EXPECT_EQ(Build("", "-DWSN_IDS_TESTS=ON").status, 1);
    EXPECT_EQ(ReadFile(m_scratch / "build/CMakeCache.txt"), working);
}

TEST_F(Launcher, CtrlCStopsItAndLightgbmIsTriedAgain)
{
    Mock("micromamba", "kill -INT $PPID"); // the real one exits with 0 too
    EXPECT_EQ(Build("env --default-signal=INT").status, 130);
    EXPECT_FALSE(fs::exists(m_scratch / "build/cmake_install.cmake"));
    Mock("micromamba", "exit 1");
    EXPECT_THAT(Build().err, HasSubstr("Installing LightGBM"));
}

/// What CMake says of an ns-3 of that version, whose targets are `prefix` and a module's name.
std::string
FindNs3(const std::string& version, const std::string& prefix)
{
    const Scratch scratch;
    scratch.Write("ns3/ns3ConfigVersion.cmake", "set(PACKAGE_VERSION " + version + ")");
    scratch.Write("ns3/ns3Config.cmake", "set(prefix " + prefix + R"()
        foreach(name core network mobility propagation energy lr-wpan)
          add_library(${prefix}${name} INTERFACE IMPORTED)
          target_include_directories(${prefix}${name} INTERFACE /usr /nowhere/eigen3)
        endforeach())");
    scratch.Write("CMakeLists.txt", R"(
        cmake_minimum_required(VERSION 3.21)
        project(probe NONE)
        include("${script}")
        get_target_property(folders ${prefix}core INTERFACE_INCLUDE_DIRECTORIES)
        message("C++${wsn_standard} ${wsn_ns3_targets} [${folders}]"))");
    return scratch
        .Run({"-S.",
              "-Bbuild",
              "-DCMAKE_MAKE_PROGRAM=true",
              "-Dns3_DIR=ns3",
              "-Dscript=" + SourcePath("cmake/find-ns3.cmake").string()},
             "cmake")
        .err;
}

TEST(InstalledNs3, GivesTheStandardAndTheNamesOfTheTargets)
{
    EXPECT_THAT(FindNs3("3.40", "ns3::lib"), HasSubstr("C++17 ns3::libcore;"));
    EXPECT_THAT(FindNs3("3.41", "ns3::lib"),
                AllOf(HasSubstr("C++20 ns3::libcore;"), HasSubstr("[/usr]")));
    EXPECT_THAT(FindNs3("3.45", "ns3::"), HasSubstr("C++20 ns3::core;"));
    EXPECT_THAT(FindNs3("3.46.1", "ns3::"), HasSubstr("C++23 ns3::core;"));
    EXPECT_THAT(FindNs3("3.dev", "ns3::"), HasSubstr("C++23 ns3::core;"));
    EXPECT_THAT(FindNs3("3.36.1", "ns3::lib"), AllOf(HasSubstr("Error"), HasSubstr("contrib/")));
}

} // namespace
} // namespace ns3::wsn::test
