// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/network/counter-monitor.h"

#include "ns3/wsn-records.h"

#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::wsn
{

Table
CounterMonitor::ColumnsAround(const std::vector<Counter>& counters)
{
    static const Table standard = EmptyRecords();
    Table table;
    for (const char* name : {"run", "round", "node", "time_s"})
    {
        table.columns.push_back(standard.Get(name));
    }
    for (const Counter& counter : counters)
    {
        table.columns.push_back(counter.column);
    }
    for (const char* name : {ENERGY_LEFT_COLUMN, LABEL_COLUMN, "compromised"})
    {
        table.columns.push_back(standard.Get(name));
    }
    return table;
}

CounterMonitor::CounterMonitor(const SensorNetwork& network)
    : m_network(&network)
{
}

Table
CounterMonitor::GetSchema() const
{
    return m_network->GetRecordSchema();
}

void
CounterMonitor::Record() const
{
    std::vector<const Sensor*> sensors;
    for (const Ptr<Sensor>& sensor : m_network->GetSensors())
    {
        if (sensor->BeganRound())
        {
            sensors.push_back(PeekPointer(sensor));
        }
    }
    Table records = GetSchema();
    const auto fill = [&](const std::string& name, const auto& valueOf) {
        std::vector<double>& values = records.Get(name).values;
        values.resize(sensors.size());
        std::transform(sensors.begin(), sensors.end(), values.begin(), [&](const Sensor* sensor) {
            return static_cast<double>(valueOf(*sensor));
        });
    };
    records.Get("run").values.assign(sensors.size(), 0);
    records.Get("round").values.assign(sensors.size(), m_network->GetRound());
    records.Get("time_s").values.assign(sensors.size(), Simulator::Now().GetSeconds());
    fill("node", [](const Sensor& sensor) { return sensor.GetId(); });
    for (const Counter& counter : m_network->GetDeclaredCounters())
    {
        fill(counter.column.name, [&](const Sensor& sensor) { return sensor.Read(counter); });
    }
    fill(ENERGY_LEFT_COLUMN,
         [](const Sensor& sensor) { return sensor.GetRadio().GetEnergyLeftJ(); });
    fill("compromised", [](const Sensor& sensor) { return sensor.IsCompromised(); });
    Column& labels = records.Get(LABEL_COLUMN);
    const std::size_t normal = labels.Intern(NORMAL_LABEL);
    fill(LABEL_COLUMN, [&](const Sensor& sensor) {
        return sensor.IsAttacking() ? labels.Intern(sensor.GetAttack()) : normal;
    });
    Emit(m_network->GetRound(), records);
}

} // namespace ns3::wsn
