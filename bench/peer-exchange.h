// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PEER_EXCHANGE_H
#define WSN_PEER_EXCHANGE_H

#include "ns3/wsn-classifier.h"
#include "ns3/wsn-hdf5.h"
#include "ns3/wsn-resample.h"

#include <algorithm>
#include <chrono>
#include <iostream>

namespace ns3::wsn
{

template <typename Work>
double
Seconds(const Work& work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The mean, when the rows are classified one at a time.
inline double
SecondsForOneRow(const Classifier& classifier, const Matrix& rows)
{
    Matrix one(1, rows.columns);
    const double seconds = Seconds([&] {
        for (std::size_t row = 0; row < rows.rows; ++row)
        {
            std::copy_n(rows.Row(row), rows.columns, one.Row(0));
            classifier.PredictProbabilities(one);
        }
    });
    return seconds / rows.rows;
}

inline Samples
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

inline Samples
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

/**
 * The main function of our side of a Python script, which passes the rows in one HDF5 file and
 * reads the figures from another. Calls `work(training, in, out)`, after resampling if asked to.
 */
template <typename Work>
int
ServeScript(int argc, char** argv, const char* script, const Work& work)
{
    if (argc != 3)
    {
        std::cerr << "Run this through: python3 bench/" << script << '\n';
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
        work(training, in, out);
        out.Flush();
        return 0;
    }
    catch (const std::exception& error)
    {
        std::cerr << error.what() << '\n';
        return 1;
    }
}

} // namespace ns3::wsn

#endif // WSN_PEER_EXCHANGE_H
