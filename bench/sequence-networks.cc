// SPDX-License-Identifier: GPL-2.0-or-later

// Our side of sequence_networks.py.

#include "bench/peer-exchange.h"

namespace
{

using namespace ns3::wsn;

/// One epoch over all the rows. The model is saved beside the figures.
void
TimeNetwork(const Samples& training, const Hdf5Group& in, Hdf5Group& out)
{
    const Matrix test = ReadSamples(in.OpenGroup("test")).x;
    const auto network = CreateClassifier(in.GetAttribute<std::string>("model"),
                                          {{"form", in.GetAttribute<std::string>("form")},
                                           {"epochs", "1"},
                                           {"epoch_rows", "all"},
                                           {"validation_share", "0"}});
    Notes notes;
    out.SetAttribute("fit_s", Seconds([&] { network->Fit(training, 1, notes); }));
    out.SetAttribute("row_s", SecondsForOneRow(*network, test));
    out.Write("probabilities", network->PredictProbabilities(test).values);
    network->Save(out);
}

} // namespace

int
main(int argc, char** argv)
{
    return ServeScript(argc, argv, "sequence_networks.py", TimeNetwork);
}
