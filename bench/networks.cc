// SPDX-License-Identifier: GPL-2.0-or-later

// Our side of networks.py.

#include "bench/peer-exchange.h"

#include "ns3/wsn-progress.h"

namespace
{

using namespace ns3::wsn;

constexpr uint64_t SEEDS = 3;

/// Adds one entry to each dataset of `out`.
void
TimeMlp(const Samples& training, const Matrix& test, uint64_t seed, Hdf5Group& out)
{
    // Progress reports every epoch but the last one allowed, which WSN-DS is far from needing.
    int64_t epochs = 0;
    Progress::SetListener([&](const std::string&, std::size_t done, std::size_t total) {
        epochs = done < total ? static_cast<int64_t>(done) : epochs;
    });
    const auto mlp = CreateClassifier("mlp", {});
    Notes notes;
    Matrix probabilities;
    const double seconds = Seconds([&] {
        mlp->Fit(training, seed, notes);
        probabilities = mlp->PredictProbabilities(test);
    });
    Progress::SetListener(nullptr);

    out.Append<double>("seconds", {seconds});
    out.Append<int64_t>("epochs", {epochs});
    out.Append("probabilities", probabilities.values);
}

void
TimeSeeds(const Samples& training, const Hdf5Group& in, Hdf5Group& out)
{
    const Matrix test = ReadSamples(in.OpenGroup("test")).x;
    for (uint64_t seed = 1; seed <= SEEDS; ++seed)
    {
        TimeMlp(training, test, seed, out);
    }
}

} // namespace

int
main(int argc, char** argv)
{
    return ServeScript(argc, argv, "networks.py", TimeSeeds);
}
