// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/stored.h"
#include "test/harness/simulation.h"

#include <algorithm>

namespace ns3::wsn::test
{
namespace
{

/// The frames for which `column` has that category.
Table
Among(const Table& frames, const std::string& column, const std::vector<std::string>& categories)
{
    const Column& values = frames.Get(column);
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < frames.Rows(); ++row)
    {
        const std::string& category =
            values.categories[static_cast<std::size_t>(values.values[row])];
        if (std::count(categories.begin(), categories.end(), category) > 0)
        {
            rows.push_back(row);
        }
    }
    return frames.Select(rows);
}

double
CountSent(const Table& frames)
{
    const std::vector<double>& powers = frames.Get("power_dbm").values;
    return std::count_if(powers.begin(), powers.end(), [](double dbm) { return !std::isnan(dbm); });
}

Tables
Trace(const Scratch& scratch, const std::string& toml, const std::string& roundS = "3")
{
    scratch.Write("s.toml",
                  "rounds = 4\nfield.nodes = 30\nradio.loss_rate = 0.1\ntrace.frames = true\n"
                  "protocol.head_fraction = 0.1\nprotocol.round_s = " +
                      roundS + "\n" + toml);
    const ProgramResult result = scratch.Run({"run", "s.toml", "--out", "out"});
    EXPECT_EQ(result.status, 0) << result.err;
    return ReadHdf5(scratch / "out/records.h5", Wanted::AllTables);
}

} // namespace

TEST(Trace, TheFramesAddUpToTheRecordsOnEitherRadio)
{
    for (const std::string radio : {"first-order", "lr-wpan"})
    {
        const Scratch scratch;
        const Tables tables = Trace(scratch, "radio.model = '" + radio + "'");
        const Table& frames = tables.at("frames");
        const Table& records = tables.at("records");
        EXPECT_EQ(CountSent(frames), Sum(tables.at("rounds"), "frames_sent")) << radio;
        EXPECT_EQ(CountSent(Among(frames, "type", {"advert"})), Sum(records, "adv_sent"));
        const Table joins = Among(frames, "type", {"join"});
        EXPECT_EQ(Among(joins, "fate", {"arrived"}).Rows(), Sum(records, "join_received"));
        EXPECT_THAT(joins.Get("bytes").values, testing::Each(25));

        const Table data = Among(frames, "type", {"data"});
        const double corrupted = Among(data, "fate", {"channel_error"}).Rows();
        const double reached = Among(data, "fate", {"channel_error", "arrived"}).Rows();
        EXPECT_NEAR(corrupted, 0.1 * reached, 4 * std::sqrt(0.09 * reached)) << radio;
        EXPECT_THAT(data.Get("receiver").values, testing::Contains(30)); // the base station
    }
}

TEST(Trace, TsharkDecodesEveryFrameOfThePcap)
{
    if (!std::filesystem::exists("/usr/bin/tshark"))
    {
        GTEST_SKIP() << "tshark is not installed";
    }
    const Scratch scratch;
    const Tables tables =
        Trace(scratch, "radio.model = 'lr-wpan'\ntrace.pcap = true\nprotocol.reports = true");
    const ProgramResult decoded = scratch.Run({"-n",
                                               "-r",
                                               "out/frames.pcap",
                                               "-T",
                                               "fields",
                                               "-e",
                                               "frame.protocols",
                                               "-e",
                                               "wpan.dst16"},
                                              "/usr/bin/tshark");
    std::map<std::string, double> protocols;
    double broadcasts = 0;
    std::istringstream lines(decoded.out);
    for (std::string protocol, destination; lines >> protocol >> destination;)
    {
        ++protocols[protocol];
        broadcasts += destination == "0xffff" ? 1 : 0;
    }
    const Table& frames = tables.at("frames");
    EXPECT_THAT(protocols, testing::ElementsAre(testing::Pair("wpan:data", CountSent(frames))));
    EXPECT_EQ(broadcasts, CountSent(Among(frames, "type", {"beacon", "advert", "schedule"})));
}

TEST(Trace, ChangesNoRecordUnderAFloodThatFillsItsQueue)
{
    const std::string flood =
        "rounds = 4\nattack = [{type = 'dos', share = 0.05, packets_per_second = 1000}]\n";
    const auto records = [&](const std::string& trace) {
        const Scratch scratch;
        scratch.Write("s.toml", flood + trace + "\nfield.nodes = 20\nprotocol.round_s = 5");
        EXPECT_EQ(scratch.Run({"run", "s.toml", "--no-report", "--out", "out"}).status, 0);
        return ReadHdf5(scratch / "out/records.h5", Wanted::AllTables).at("records");
    };
    ExpectSameColumns(records("trace.frames = true"), records(""));
}

TEST(Trace, TsharkDecodesRplWithItsRanksAndChecksums)
{
    if (!std::filesystem::exists("/usr/bin/tshark"))
    {
        GTEST_SKIP() << "tshark is not installed";
    }
    const Scratch scratch;
    const Tables tables = Trace(scratch,
                                "radio.model = 'lr-wpan'\ntrace.pcap = true\nprotocol.reports = "
                                "true\nrouting.name = 'rpl'\n"
                                "attack = [{type = 'dis-flood', packets_per_second = 0.1}]",
                                "30");
    const auto decode = [&](const std::string& filter, const std::string& field) {
        std::istringstream lines(
            scratch
                .Run({"-n", "-r", "out/frames.pcap", "-Y", filter, "-T", "fields", "-e", field},
                     "/usr/bin/tshark")
                .out);
        return std::vector<double>(std::istream_iterator<double>(lines), {});
    };
    const Table& frames = tables.at("frames");
    const std::string rpl = "icmpv6.type == 155 && icmpv6.checksum.status == 1 && icmpv6.code == ";
    EXPECT_THAT(decode("_ws.malformed || icmpv6.checksum.status == 0", "frame.number"),
                testing::IsEmpty());
    EXPECT_EQ(decode(rpl + "0", "frame.number").size(), CountSent(Among(frames, "type", {"dis"})));
    const std::vector<double> ranks = decode(rpl + "1", "icmpv6.rpl.dio.rank");
    EXPECT_EQ(ranks.size(), CountSent(Among(frames, "type", {"dio"})));
    ASSERT_GT(ranks.size(), 30);
    EXPECT_EQ(ranks.front(), 128);              // the root's
    EXPECT_THAT(ranks, testing::Contains(384)); // one link of the first estimate further
    EXPECT_THAT(decode(rpl + "1", "icmpv6.rpl.opt.config.interval_min"), testing::Each(12));
}

TEST(Trace, APcapOfTheFirstOrderRadioIsRefused)
{
    EXPECT_THAT(BadInputMessage([] { Simulate("trace.pcap = true"); }),
                testing::HasSubstr("set trace.frames"));
}

} // namespace ns3::wsn::test
