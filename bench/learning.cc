// SPDX-License-Identifier: GPL-2.0-or-later

// Our side of learning.py, which passes the rows in an HDF5 file and reads the figures from
// another.

#include "ns3/wsn-classifier.h"
#include "ns3/wsn-resample.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <fstream>
#include <iostream>

namespace
{

using namespace ns3::wsn;

template <typename Work>
double
Seconds(const Work& work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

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

Samples
ReadSamples(const Hdf5Group& group)
{
    Samples samples;
    samples.y = group.Read<int32_t>("y");
    samples.classes = *std::max_element(samples.y.begin(), samples.y.end()) + std::size_t{1};
    samples.x.values = group.Read<float>("x");
    samples.x.rows = samples.y.size();
    samples.x.columns = samples.x.values.size() / samples.x.rows;
    return samples;
}

Samples
TimeResampling(Samples samples, Hdf5Group& out)
{
    const std::vector<std::string> names(samples.classes);
    Notes notes;
    const double seconds = Seconds([&] {
        samples = Resample(std::move(samples), Resampling::SmoteTomek, 1, names, notes).samples;
    });
    out.SetAttribute("resample_s", seconds);
    out.SetAttribute("rows", static_cast<int64_t>(samples.x.rows));
    return samples;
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

    Matrix one(1, test.columns);
    const double rowByRow = Seconds([&] {
        for (std::size_t row = 0; row < test.rows; ++row)
        {
            std::copy_n(test.Row(row), test.columns, one.Row(0));
            probabilities = forest->PredictProbabilities(one);
        }
    });
    out.SetAttribute("row_s", rowByRow / test.rows);
}

} // namespace

int
main(int argc, char** argv)
{
    if (argc != 3)
    {
        std::cerr << "Run this through: python3 bench/learning.py\n";
        return 2;
    }
    try
    {
        const Hdf5Group in = Hdf5Group::OpenFile(argv[1]);
        Hdf5Group out = Hdf5Group::CreateFile(argv[2]);
        Samples training = ReadSamples(in.OpenGroup("training"));
        if (in.GetAttribute<int64_t>("resample") != 0)
        {
            training = TimeResampling(std::move(training), out);
        }
        if (in.Has("test"))
        {
            TimeForest(training, ReadSamples(in.OpenGroup("test")).x, out);
        }
        out.SetAttribute("peak_bytes", PeakBytes());
        out.Flush();
    }
    catch (const std::exception& error)
    {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
