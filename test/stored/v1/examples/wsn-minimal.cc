// SPDX-License-Identifier: GPL-2.0-or-later

// The least that runs LEACH: 100 sensors on a grid, and one base station.

#include "ns3/wsn-leach-helper.h"

#include "ns3/mobility-helper.h"
#include "ns3/position-allocator.h"
#include "ns3/simulator.h"

#include <iostream>

using namespace ns3;

int
main()
{
    NodeContainer sensors;
    sensors.Create(100);
    const Ptr<Node> baseStation = CreateObject<Node>();
    MobilityHelper mobility;
    mobility.SetPositionAllocator(CreateObject<GridPositionAllocator>());
    mobility.InstallAll();

    const Ptr<wsn::LeachNetwork> network = wsn::LeachHelper().Install(sensors, baseStation);
    Simulator::Run();
    std::cout << "Delivery: " << network->GetLedger().DeliveryRatio() << '\n';
    Simulator::Destroy();
}
