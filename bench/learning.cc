// SPDX-License-Identifier: GPL-2.0-or-later

// Our side of learning.py.

#include "bench/peer-exchange.h"

#include "ns3/wsn-classifier.h"

#include <algorithm>
#include <array>
#include <fstream>

namespace
{

using namespace ns3::wsn;

/// getrusage would count the parent's memory from before the exec.
double
PeakBytes()
{
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;)
    {
        if (double kibibytes = 0; word == "VmHWM:" && status >> kibibytes)
        {
            return kibibytes * 1024;
        }
    }
    throw Error("/proc/self/status gives no peak memory.", Error::Kind::Failure);
}

void
TimeForest(const Samples& training, const Matrix& test, Hdf5Group& out)
{
    const auto forest = CreateClassifier("random-forest", {});
    Notes notes;
    out.SetAttribute("fit_s", Seconds([&] { forest->Fit(training, 1, notes); }));

    Matrix probabilities;
    std::array<double, 5> runs{};
    for (double& seconds : runs)
    {
        seconds = Seconds([&] { probabilities = forest->PredictProbabilities(test); });
    }
    out.SetAttribute("predict_s", *std::min_element(runs.begin(), runs.end()));
    out.Write("probabilities", probabilities.values);

    out.SetAttribute("row_s", SecondsForOneRow(*forest, test));
}

} // namespace

int
main(int argc, char** argv)
{
    return ServeScript(argc,
                       argv,
                       "learning.py",
                       [](const Samples& training, const Hdf5Group& in, Hdf5Group& out) {
                           if (in.Has("test"))
                           {
                               TimeForest(training, ReadSamples(in.OpenGroup("test")).x, out);
                           }
                           out.SetAttribute("peak_bytes", PeakBytes());
                       });
}
