// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/harness.h"

#include "ns3/wsn-hdf5.h"

#include <cmath>
#include <thread>

namespace ns3::wsn::test
{
namespace
{

using testing::ElementsAre;
using testing::HasSubstr;
using Texts = std::vector<std::string>;

std::vector<double>
Roots()
{
    std::vector<double> values(2 * Hdf5Group::CHUNK_VALUES + 7);
    for (std::size_t i = 0; i < values.size(); ++i)
    {
        values[i] = std::sqrt(i);
    }
    return values;
}

void
WriteSample(const std::filesystem::path& path)
{
    Hdf5Group file = Hdf5Group::CreateFile(path);
    file.SetAttribute<int64_t>("version", 2);
    file.SetAttribute<int64_t>("version", 3);
    file.SetAttribute("note", std::string("größe"));
    Hdf5Group group = file.CreateGroup("a");
    group.SetAttribute("rate", 0.5);
    group.Write("roots", Roots());
    group.Write<float>("none", {});
    group.Write<std::string>("names", {"x", ""});
    group.Append<int32_t>("grown", {1, 2});
    group.Append<int32_t>("grown", {3});
    group.OpenDataset("grown").SetAttribute("many", Texts(10000, "word"));
    file.Close();
}

TEST(Hdf5, ReadsWhatWasWritten)
{
    const Scratch scratch;
    WriteSample(scratch / "a.h5");
    const Hdf5Group file = Hdf5Group::OpenFile(scratch / "a.h5");
    EXPECT_THAT(file.AttributeNames(), ElementsAre("note", "version"));
    EXPECT_EQ(file.GetAttribute<int64_t>("version"), 3);
    EXPECT_EQ(file.GetAttribute<std::string>("note"), "größe");
    const Hdf5Group group = file.OpenGroup("a");
    EXPECT_THAT(group.Names(), ElementsAre("grown", "names", "none", "roots"));
    EXPECT_EQ(group.GetAttribute<double>("rate"), 0.5);
    EXPECT_EQ(group.Read<double>("roots"), Roots());
    EXPECT_THAT(group.Read<float>("none"), ElementsAre());
    EXPECT_THAT(group.Read<std::string>("names"), ElementsAre("x", ""));
    EXPECT_THAT(group.Read<int32_t>("grown"), ElementsAre(1, 2, 3));
    EXPECT_EQ(group.OpenDataset("grown").GetAttribute<Texts>("many"), Texts(10000, "word"));
}

TEST(Hdf5, EqualContentGivesEqualBytes)
{
    const Scratch scratch;
    WriteSample(scratch / "a.h5");
    std::this_thread::sleep_for(std::chrono::seconds(1)); // the grain of HDF5's timestamps
    WriteSample(scratch / "b.h5");
    EXPECT_TRUE(ReadFile(scratch / "a.h5") == ReadFile(scratch / "b.h5"));
}

TEST(Hdf5, NamesWhatIsMissingOrOfAnotherType)
{
    const Scratch scratch;
    WriteSample(scratch / "a.h5");
    const Hdf5Group group = Hdf5Group::OpenFile(scratch / "a.h5").OpenGroup("a");
    EXPECT_THAT(BadInputMessage([&] { group.Read<double>("b"); }),
                HasSubstr("a.h5:/a: cannot read 'b'"));
    EXPECT_THAT(BadInputMessage([&] { group.Read<int64_t>("roots"); }), HasSubstr("'roots'"));
    EXPECT_THAT(BadInputMessage([&] { group.Read<std::string>("roots"); }), HasSubstr("'roots'"));
    EXPECT_THAT(BadInputMessage([&] { group.GetAttribute<int64_t>("rate"); }), HasSubstr("'rate'"));
}

TEST(Hdf5, NoticesDamage)
{
    const Scratch scratch;
    WriteSample(scratch / "a.h5");
    std::string bytes = ReadFile(scratch / "a.h5");
    const auto cut = scratch.Write("cut.h5", bytes.substr(0, bytes.size() - 10));
    EXPECT_THAT(BadInputMessage([&] { Hdf5Group::OpenFile(cut); }), HasSubstr("truncated"));

    bytes[bytes.size() / 10] ^= 1;
    const Hdf5Group file = Hdf5Group::OpenFile(scratch.Write("flipped.h5", bytes));
    EXPECT_THAT(BadInputMessage([&] { file.OpenGroup("a").Read<double>("roots"); }),
                HasSubstr("damaged"));
}

} // namespace
} // namespace ns3::wsn::test
