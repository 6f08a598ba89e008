// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORTER_H
#define WSN_REPORTER_H

#include "model/leach/sensor/data-path.h"

namespace ns3::wsn
{

/// A sensor's part in the defence: it notes who advertised, and reports at the end of each round.
class Reporter
{
  public:
    Reporter(const SensorContext& context, const ClusterSetup& setup, const DataPath& data);

    void StartRound();
    void WitnessAdvert(RadioAddress head);
    /// Sleeps, but for its report, if the network has reports on.
    void StartReports();

    /// Call it as each phase begins.
    void MeterEnergy(Phase phase);
    /// What the sensor has spent in the phases for blacklists, copies and reports.
    double GetEnergyJ() const;

  private:
    Report MakeReport() const;
    std::vector<Report::Excess> ListExcesses() const;
    void SendReport();
    void SendForgery(RadioAddress identity);
    /// Under the name of that sensor.
    void Send(Report& report, uint32_t as, double gain);

    SensorContext m_context;
    const ClusterSetup& m_setup;
    const DataPath& m_data;
    std::vector<Report::Heard> m_heard;
    std::optional<double> m_spentBeforeJ; ///< nothing unless such a phase is running
    double m_energyJ{0};
};

} // namespace ns3::wsn

#endif // WSN_REPORTER_H
