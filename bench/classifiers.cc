// SPDX-License-Identifier: GPL-2.0-or-later

// Our side of classifiers.py.

#include "bench/peer-exchange.h"
#include "ids/boosting/booster.h"

#include <omp.h>

namespace
{

using namespace ns3::wsn;

void
TimeClassifier(const Samples& training, const Hdf5Group& in, Hdf5Group& out)
{
    const Matrix test = ReadSamples(in.OpenGroup("test")).x;
    omp_set_num_threads(static_cast<int>(in.GetAttribute<int64_t>("threads")));
    const auto classifier = CreateClassifier(in.GetAttribute<std::string>("model"), {});

    Matrix probabilities;
    double fitS = 0;
    double predictS = 0;
    if (const auto* booster = dynamic_cast<const Booster*>(classifier.get()))
    {
        // The time includes the library's own prediction of the test rows.
        Booster::Outcome outcome;
        fitS = Seconds([&] { outcome = booster->Boost(training, 1, test); });
        predictS = Seconds([&] { probabilities = outcome.ensemble.PredictProbabilities(test); });
        out.SetAttribute("disagreement", outcome.Disagreement(test));
    }
    else
    {
        Notes notes;
        fitS = Seconds([&] { classifier->Fit(training, 1, notes); });
        predictS = Seconds([&] { probabilities = classifier->PredictProbabilities(test); });
    }
    out.SetAttribute("fit_s", fitS);
    out.SetAttribute("predict_s", predictS);
    out.Write("probabilities", probabilities.values);
}

} // namespace

int
main(int argc, char** argv)
{
    return ServeScript(argc, argv, "classifiers.py", TimeClassifier);
}
