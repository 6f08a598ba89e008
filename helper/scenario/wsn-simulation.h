// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SIMULATION_H
#define WSN_SIMULATION_H

#include "ns3/wsn-detector.h"
#include "ns3/wsn-leach-network.h"
#include "ns3/wsn-scenario.h"

#include "ns3/node-container.h"

namespace ns3::wsn
{

/// A scenario's network, ready to run. ns-3 has one simulator, so only one of these lives at a
/// time; its end destroys the simulator, and leaves nothing for the next to meet.
class Simulation
{
  public:
    Simulation(const Scenario& scenario, Notes& notes);

    /// Runs until the last round, and every replay, has ended.
    void Run();
    /// Runs one more round, and pauses between its verdicts and the response to them, as
    /// SensorNetwork::Step does.
    bool Step();

    Ptr<LeachNetwork> GetNetwork() const;
    /// One for each model of the scenario.
    const std::vector<Ptr<Detector>>& GetDetectors() const;

  private:
    /// Seeds ns-3, and cleans up after it even when the constructor throws.
    class Scope
    {
      public:
        explicit Scope(uint64_t seed);
        ~Scope();
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

      private:
        static inline bool s_taken{false};
        uint32_t m_outerSeed;
        uint64_t m_outerRun;
    };

    void InstallLeach(const Scenario& scenario);
    void InstallAttacks(const Scenario& scenario);
    void InstallDefence(const Scenario& scenario, Notes& notes);
    void InstallDetectors(const Scenario::Detection& detection, Notes& notes);

    std::vector<Table> m_simulatedTraining; ///< made before this simulation takes the simulator
    Scope m_scope;
    NodeContainer m_sensors;
    NodeContainer m_baseStations;
    Ptr<LeachNetwork> m_network;
    std::vector<Ptr<Detector>> m_detectors;
};

} // namespace ns3::wsn

#endif // WSN_SIMULATION_H
