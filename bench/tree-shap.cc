// SPDX-License-Identifier: GPL-2.0-or-later

// Our side of tree_shap.py.

#include "ids/explain/tree-shap.h"

#include "bench/peer-exchange.h"

namespace
{

using namespace ns3::wsn;

void
TimeTreeShap(const Samples& training, const Hdf5Group& in, Hdf5Group& out)
{
    const Matrix test = ReadSamples(in.OpenGroup("test")).x;
    const auto classifier = CreateClassifier("lightgbm", {});
    Notes notes;
    classifier->Fit(training, 1, notes);
    const TreeEnsemble& ensemble = dynamic_cast<const TreeClassifier&>(*classifier).Ensemble();

    ShapleyValues shapley;
    const double seconds =
        Seconds([&] { shapley = TreeShap(ensemble, test, Players::OfInputs(test.columns)); });
    out.SetAttribute("explain_s", seconds);
    out.Write("base", shapley.base);
    out.Write("values", shapley.values.values);
}

} // namespace

int
main(int argc, char** argv)
{
    return ServeScript(argc, argv, "tree_shap.py", TimeTreeShap);
}
