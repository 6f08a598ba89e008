// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/harness.h"

#include "ns3/wsn-table-io.h"

#include <fmt/format.h>

namespace ns3::wsn::test
{
namespace
{

/// The role that a column gets in a CSV file, beside a measurement and a label.
Role
RoleOf(const std::string& name, const std::function<std::string(int)>& cell)
{
    std::string text = name + ",size,label\n";
    for (int row = 0; row < 400; ++row)
    {
        text +=
            fmt::format("{},{},{}\n", cell(row), row * 37 % 11, row % 7 == 0 ? "attack" : "normal");
    }
    Notes notes;
    return ReadTable(Scratch().Write("t.csv", text), {}, notes).Get(name).role;
}

int
Scattered(int row)
{
    return row * 149 % 53;
}

TEST(Keys, AClockIsAKeyUnderAnyName)
{
    EXPECT_EQ(RoleOf("x", [](int row) { return fmt::to_string(0.37 * row); }), Role::Key);
    EXPECT_EQ(RoleOf("x", [](int row) { return fmt::to_string(-3 * (row / 8)); }), Role::Key);
    EXPECT_EQ(RoleOf("x", [](int row) { return fmt::to_string(0.5 * (row % 80)); }), Role::Key)
        << "one for each node";
    EXPECT_EQ(RoleOf("x", [](int row) { return fmt::to_string(row + 0.1 * Scattered(row)); }),
              Role::Key)
        << "with jitter";
    EXPECT_EQ(RoleOf("x", [](int row) { return fmt::format("17000{:05}123", Scattered(row)); }),
              Role::Key)
        << "shuffled";
    EXPECT_EQ(
        RoleOf("x", [](int row) { return fmt::format("2024-03-01 10:{:02}:00", Scattered(row)); }),
        Role::Key);
    EXPECT_EQ(RoleOf("x", [](int row) { return fmt::format("7/3/2017 9:{:02}", Scattered(row)); }),
              Role::Key);
}

TEST(Keys, AnAddressIsAKeyByItsNameOrItsForm)
{
    for (const char* name : {"Source", "Destination", "src_mac", "ip.dst", "wpan.src16", "Src IP"})
    {
        EXPECT_EQ(RoleOf(name, [](int row) { return fmt::to_string(Scattered(row)); }), Role::Key)
            << name;
    }
    for (const char* start : {"10.0.0.", "fd00::", "00:12:4b:00:01:", "00:12:74:01:00:01:01:"})
    {
        const auto cell = [&](int row) {
            return row % 9 == 0 ? "Broadcast" : fmt::format("{}{}", start, 10 + Scattered(row));
        };
        EXPECT_EQ(RoleOf("x", cell), Role::Key) << start;
    }
}

TEST(Keys, MeasurementsStayFeatures)
{
    for (const char* name : {"src_bytes", "Destination Port", "dst_host_count", "duration"})
    {
        EXPECT_EQ(RoleOf(name, [](int row) { return fmt::to_string(Scattered(row)); }),
                  Role::Feature)
            << name;
    }
    EXPECT_EQ(RoleOf("x", [](int row) { return fmt::to_string(row / 200); }), Role::Feature)
        << "a few steps";
    EXPECT_EQ(RoleOf("x", [](int row) { return fmt::to_string(row % 30); }), Role::Feature);
    EXPECT_EQ(RoleOf("x", [](int row) { return Scattered(row) < 20 ? "tcp" : "udp"; }),
              Role::Feature);
}

} // namespace
} // namespace ns3::wsn::test
