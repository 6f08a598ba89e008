// SPDX-License-Identifier: GPL-2.0-or-later

// A protocol that has nothing of LEACH, and gets records, a detector, scores and a blacklist.

#include "test/harness/harness.h"

#include "ns3/wsn-dataset-recorder.h"
#include "ns3/wsn-detector-helper.h"
#include "ns3/wsn-judges.h"
#include "ns3/wsn-radio-helper.h"
#include "ns3/wsn-scorekeeper.h"
#include "ns3/wsn-table-io.h"

#include "ns3/mobility-helper.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

namespace ns3::wsn::test
{
namespace
{

/// Sends its readings when it is polled. An attacker sends four empty packets more.
class PolledSensor : public Sensor
{
    void StartRound() override
    {
        Sensor::StartRound();
        GetRadio().Listen(COMMON_CODE);
    }

    void OnReceived(const Frame& poll, double /*powerW*/) override
    {
        for (int i = 0; i < (IsCompromised() ? 5 : 1); ++i)
        {
            Frame frame{Create<Packet>(20), poll.protocol};
            frame.destination = poll.source;
            frame.readings = TakeReadings();
            GetRadio().Transmit(frame);
            Count("answers");
        }
        if (IsCompromised())
        {
            MarkAttacking();
        }
    }
};

class PollingStation : public BaseStation
{
  public:
    void Poll(RadioAddress sensor)
    {
        Frame frame{Create<Packet>(10), m_network->GetProtocol()};
        frame.destination = sensor;
        GetRadio().Transmit(frame);
    }

  private:
    void OnReceived(const Frame& frame, double /*powerW*/) override
    {
        if (const std::optional<uint32_t> sender = m_network->FindSensor(frame.source))
        {
            Deliver(frame, *sender);
        }
    }
};

/// In each round, the station polls every sensor that is not on the blacklist.
class PollingNetwork : public SensorNetwork
{
  public:
    /// The last device is the station's.
    explicit PollingNetwork(const NetDeviceContainer& devices)
        : SensorNetwork(0x88b6)
    {
        m_rounds = 12;
        m_roundDuration = Seconds(2);
        AddCounter({{"answers", Column::Type::Integer, Role::Feature, "packets", "Answers sent"}});
        for (uint32_t i = 0; i + 1 < devices.GetN(); ++i)
        {
            AddSensor(CreateObject<PolledSensor>(), RadioHelper::RadioOf(devices.Get(i)));
        }
        AddBaseStation(m_station, RadioHelper::RadioOf(devices.Get(devices.GetN() - 1)));
    }

  private:
    void StartRound() override
    {
        SensorNetwork::StartRound();
        const std::vector<uint32_t> listed = GetBlacklist().value_or(std::vector<uint32_t>());
        for (const Ptr<Sensor>& sensor : GetSensors())
        {
            if (std::count(listed.begin(), listed.end(), sensor->GetId()) == 0)
            {
                Simulator::Schedule(MilliSeconds(100) * int64_t{sensor->GetId() + 1},
                                    &PollingStation::Poll,
                                    m_station,
                                    sensor->GetRadio().GetRadioAddress());
            }
        }
        Simulator::Schedule(GetRoundDuration(), &PollingNetwork::EndRound, this);
    }

    void DoDispose() override
    {
        m_station = nullptr;
        SensorNetwork::DoDispose();
    }

    Ptr<PollingStation> m_station{CreateObject<PollingStation>()};
};

TEST(OwnProtocol, GetsRecordsADetectorScoresAndABlacklist)
{
    const Scratch scratch;
    NodeContainer sensors;
    sensors.Create(10);
    const Ptr<Node> station = CreateObject<Node>();
    MobilityHelper().InstallAll();
    const auto network = CreateObject<PollingNetwork>(RadioHelper().Install(sensors, station));
    network->GetSensors()[3]->Compromise("babbling");

    DatasetRecorder recorder(network, scratch / "records.h5");
    DetectorHelper detectors;
    detectors.Set("WarmupRounds", UintegerValue(8));
    const Ptr<Detector> detector = detectors.Install(station);
    const Scorekeeper keeper(detector);
    const auto quarantine = CreateObject<Quarantine>();
    quarantine->Guard(network);
    LetDetectorJudge(detector, quarantine);
    Simulator::Run();
    recorder.Close();

    // It is accused in rounds 9 and 10, and then no longer polled.
    Notes notes;
    const Table records = ReadTable(scratch / "records.h5", {}, notes);
    std::vector<double> answers;
    for (std::size_t row = 3; row < records.Rows(); row += 10)
    {
        answers.push_back(records.Get("answers").values[row]);
    }
    EXPECT_THAT(answers, testing::ElementsAre(5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 0, 0));
    EXPECT_EQ(records.Get("answers").unit, "packets");
    EXPECT_THAT(records.Get("label").CountCategories(),
                testing::Contains(testing::Pair("babbling", 10)));
    EXPECT_THAT(network->GetBlacklist(), testing::Optional(testing::ElementsAre(3)));
    EXPECT_EQ(keeper.GetVerdicts().Rows(), 40);
    EXPECT_EQ(keeper.GetScores().value_or(Scores()).macroF1, 1);
    const Ledger ledger = network->GetLedger();
    EXPECT_EQ(ledger.delivered.honest + ledger.pending.honest, 9 * 240);
    EXPECT_GT(ledger.DeliveryRatio(), 0.9);
    Simulator::Destroy();
}

} // namespace
} // namespace ns3::wsn::test
