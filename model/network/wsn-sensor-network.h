// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SENSOR_NETWORK_H
#define WSN_SENSOR_NETWORK_H

#include "ns3/wsn-base-station.h"
#include "ns3/wsn-ledger.h"
#include "ns3/wsn-record-source.h"
#include "ns3/wsn-sensor.h"

#include <functional>
#include <list>
#include <optional>

namespace ns3::wsn
{

class CounterMonitor;

inline constexpr uint32_t MAX_ROUNDS = 1000000;

/// A column of the records: a number that each sensor has for each round.
struct Counter
{
    Column column;        ///< its name, type, role, unit and meaning
    bool reported{false}; ///< whether sensors add it to their reports, and so to the reported view
    /// Gives a sensor's value. Without it, the value is what Sensor::Count added up in the round.
    std::function<double(const Sensor&)> read{};
    /// If set, it meets each sensor as the run starts, to connect trace sources that call Count.
    std::function<void(Sensor&)> connect{};
};

/// Adds a counter to every LEACH network that is made from now on, a scenario's too.
void RegisterCounter(Counter counter);
const std::list<Counter>& GetRegisteredCounters();

/**
 * Sensors and base stations that work in rounds, under any protocol. It keeps their roster, the
 * ledger of their readings, their counters and the blacklist.
 *
 * A protocol derives from it, adds its nodes and counters, extends StartRound(), and calls
 * EndRound() when the round's time is up.
 */
class SensorNetwork : public Object
{
  public:
    using RoundTracedCallback = void (*)(uint32_t round);
    using DeathTracedCallback = void (*)(uint32_t node, uint32_t round);

    static TypeId GetTypeId();
    /// Its nodes get the frames that have this protocol number.
    explicit SensorNetwork(uint16_t protocol);
    ~SensorNetwork() override;

    // The roster.

    const std::vector<Ptr<Sensor>>& GetSensors() const;
    const std::vector<Ptr<BaseStation>>& GetStations() const;
    /// The number of the sensor that has this address; nothing if no sensor has it.
    std::optional<uint32_t> FindSensor(RadioAddress address) const;
    std::optional<uint32_t> FindStation(RadioAddress address) const;
    /// The sensors', then the stations'.
    std::vector<Radio*> GetRadios() const;
    uint32_t GetAlive() const;

    // The rounds.

    /// Begins the first round. The sink calls it when its application starts.
    virtual void Start();
    /// Makes the current round the last.
    void Stop();
    /// Runs the simulator until a round has been recorded and judged, but not yet responded to. The
    /// next call responds, and goes on from there. It returns false if the simulator stopped for
    /// another reason: the last round is over and no event is left, or Simulator::Stop was called.
    bool Step();
    /// Responds to the round in which Step() paused, if it did, so that Simulator::Run can go on.
    void Resume();
    /// As a round ends: whether no other follows it.
    bool IsLastRound() const;
    /// Whether too few sensors are left for another round.
    bool HasDied() const;
    /// The current round, from 1; 0 before the first.
    uint32_t GetRound() const;
    uint32_t GetPlannedRounds() const;
    Time GetRoundDuration() const;
    Time GetSensingInterval() const;

    // The ledger.

    /// The account of all readings up to now, or up to the end of the last round.
    Ledger GetLedger() const;
    /// Where nodes book what they send, deliver and lose.
    Ledger& Bookkeeping();
    void NotifyDeath(uint32_t sensor);

    // The records.

    /// Adds a column to the records. Throws once a recorder or a detector has been installed.
    void AddCounter(Counter counter);
    const std::vector<Counter>& GetDeclaredCounters() const;
    /// The columns and metadata of the true records.
    virtual Table GetRecordSchema() const;
    /// As each round ends, it gives a record of each sensor that began the round.
    Ptr<RecordSource> GetTrueRecords();
    /// The records that the sink makes from what reaches it. Asking for them turns reports on.
    /// Null if the protocol has no reports.
    virtual Ptr<RecordSource> GetReportedRecords();
    /// The names of the protocol's packets, for traces of frames.
    virtual std::vector<std::string> GetPacketTypes() const;
    /// A packet's place among those names.
    virtual std::size_t GetPacketType(const Packet& packet) const;
    uint16_t GetProtocol() const;

    // The defence.

    /// The sensors, by number, that the stations are to name at the start of every round from now
    /// on.
    virtual void SetBlacklist(std::vector<uint32_t> sensors);
    /// Nothing in a network without a defence.
    const std::optional<std::vector<uint32_t>>& GetBlacklist() const;

  protected:
    /// Installs the application on the radio's node. Sensors are numbered from 0, in this order.
    void AddSensor(Ptr<Sensor> sensor, Radio* radio);
    /// The same for a base station. Stations share what they hear by wire. The first is the sink.
    void AddBaseStation(Ptr<BaseStation> station, Radio* radio);
    /// The readings that are on their way, and that no sensor and no radio accounts for.
    virtual Readings GetRouted() const;
    /// Counts the round, and tells the trace source and the living sensors.
    virtual void StartRound();
    /// Has the round recorded, judged and responded to, and starts the next one if there is one.
    void EndRound();
    void DoDispose() override;

    // A protocol sets these, or makes them its attributes.
    uint32_t m_rounds{60};
    uint32_t m_minAlive{1};
    Time m_roundDuration{Seconds(50)};
    Time m_sensingInterval{MilliSeconds(100)};

  private:
    struct Identity
    {
        std::optional<uint32_t> sensor;
        std::optional<uint32_t> station;
    };

    Identity& Identify(const Radio& radio);
    void Respond();

    uint16_t m_protocol;
    std::vector<Ptr<Sensor>> m_sensors;
    std::vector<Ptr<BaseStation>> m_stations;
    std::vector<Identity> m_identities; ///< by radio address
    uint32_t m_dead{0};

    uint32_t m_round{0};
    bool m_stopping{false};
    bool m_stepping{false}; ///< Step() is running the simulator
    bool m_paused{false};   ///< the round has ended, and waits for its response

    Ledger m_ledger; ///< without the readings sensed and pending, which the sensors know
    std::optional<Ledger> m_finalLedger;
    std::vector<Counter> m_counters;
    Ptr<CounterMonitor> m_records; ///< null until somebody asks for them
    std::optional<std::vector<uint32_t>> m_blacklist;

    TracedCallback<uint32_t> m_roundStartTrace;
    TracedCallback<uint32_t> m_roundEndTrace;
    TracedCallback<uint32_t> m_responseTrace;
    TracedCallback<uint32_t> m_finishedTrace;
    TracedCallback<uint32_t, uint32_t> m_deathTrace;
};

} // namespace ns3::wsn

#endif // WSN_SENSOR_NETWORK_H
