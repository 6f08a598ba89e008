// SPDX-License-Identifier: GPL-2.0-or-later

// Our side of networks.py, which passes the rows in an HDF5 file and reads the figures from
// another.

#include "ns3/wsn-classifier.h"
#include "ns3/wsn-progress.h"

#include <algorithm>
#include <chrono>
#include <iostream>

namespace
{

using namespace ns3::wsn;

constexpr uint64_t SEEDS = 3;

Samples
ReadSamples(const Hdf5Group& group)
{
    Samples samples;
    samples.y = group.Read<int32_t>("y");
    samples.classes = *std::max_element(samples.y.begin(), samples.y.end()) + std::size_t{1};
    samples.x = Matrix(samples.y.size(), group.Size("x") / samples.y.size());
    samples.x.values = group.Read<float>("x");
    return samples;
}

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
    const auto start = std::chrono::steady_clock::now();
    mlp->Fit(training, seed, notes);
    const Matrix probabilities = mlp->PredictProbabilities(test);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    Progress::SetListener(nullptr);

    out.Append<double>("seconds", {taken.count()});
    out.Append<int64_t>("epochs", {epochs});
    out.Append("probabilities", probabilities.values);
}

} // namespace

int
main(int argc, char** argv)
{
    if (argc != 3)
    {
        std::cerr << "Run this through: python3 bench/networks.py\n";
        return 2;
    }
    try
    {
        const Hdf5Group in = Hdf5Group::OpenFile(argv[1]);
        Hdf5Group out = Hdf5Group::CreateFile(argv[2]);
        const Samples training = ReadSamples(in.OpenGroup("training"));
        const Samples test = ReadSamples(in.OpenGroup("test"));
        for (uint64_t seed = 1; seed <= SEEDS; ++seed)
        {
            TimeMlp(training, test.x, seed, out);
        }
        out.Flush();
    }
    catch (const std::exception& error)
    {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
