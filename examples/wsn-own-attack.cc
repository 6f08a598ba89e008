// SPDX-License-Identifier: GPL-2.0-or-later

// A new attack in the user's own file, used from a scenario. Nothing in the module changes.

#include "ns3/wsn-attack.h"
#include "ns3/wsn-run-job.h"

#include "ns3/command-line.h"
#include "ns3/uinteger.h"

#include <iostream>

using namespace ns3;

/// As head, drops every n-th packet for the base station.
class PeriodicDropAttack : public wsn::Attack
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid =
            TypeId("PeriodicDropAttack")
                .SetParent<wsn::Attack>()
                .AddConstructor<PeriodicDropAttack>()
                .AddAttribute("DropEvery", // drop_every in a scenario
                              "It drops one packet in this many.",
                              UintegerValue(2),
                              MakeUintegerAccessor(&PeriodicDropAttack::m_dropEvery),
                              MakeUintegerChecker<uint32_t>(1, 1000));
        return tid;
    }

    std::string GetLabel() const override
    {
        return "periodic-drop";
    }

    bool ShouldForward() override
    {
        if (++m_packets % m_dropEvery != 0)
        {
            return true;
        }
        MarkCarriedOut();
        return false;
    }

  private:
    uint32_t m_dropEvery{0};
    uint32_t m_packets{0};
};

NS_OBJECT_ENSURE_REGISTERED(PeriodicDropAttack);

/// The scenario beside this file, as seen from the top of an ns-3 tree, or from two folders below,
/// where test.py runs it. The module may have any name.
static std::string
FindScenario()
{
    const std::filesystem::path file = "examples/wsn-own-attack.toml";
    std::error_code noTree;
    for (const char* contrib : {"contrib", "../../contrib"})
    {
        for (const auto& module : std::filesystem::directory_iterator(contrib, noTree))
        {
            if (std::filesystem::exists(module.path() / file))
            {
                return module.path() / file;
            }
        }
    }
    return file;
}

int
main(int argc, char** argv)
{
    std::string scenario = FindScenario();
    std::string out;
    CommandLine command(__FILE__);
    command.AddValue("scenario", "The scenario file", scenario);
    command.AddValue("out", "The folder to write; by default a new one under wsn-ids-out/", out);
    command.Parse(argc, argv);

    try
    {
        wsn::Notes notes;
        const wsn::RunJob::Outcome outcome = wsn::RunJob{scenario, {}, out}.Run(notes);
        for (const auto& [label, rows] : outcome.labels)
        {
            std::cout << label << ": " << rows << " records\n";
        }
        for (const wsn::RunJob::Detection& detection : outcome.detections)
        {
            std::cout << "Macro-F1: " << detection.tests.front().scores.macroF1 << '\n';
        }
        std::cout << "Wrote " << outcome.folder.string() << '\n';
    }
    catch (const wsn::Error& error)
    {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
