// SPDX-License-Identifier: GPL-2.0-or-later

// Our side of a comparison with a Python peer. run_ours of peers.py passes the rows and settings in
// one HDF5 file, and reads the figures from another.

#include "ids/explain/shapley.h"
#include "ids/models/boosting/booster.h"
#include "ids/models/neural/training-curve.h"
#include "support/stopwatch.h"

#include "ns3/wsn-hdf5.h"
#include "ns3/wsn-resample.h"

#include <omp.h>

#include <algorithm>
#include <iostream>
#include <limits>

namespace ns3::wsn
{
namespace
{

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

Params
ReadParams(const Hdf5Group& group)
{
    Params params;
    for (const std::string& key : group.AttributeNames())
    {
        params[key] = group.GetAttribute<std::string>(key);
    }
    return params;
}

class Exchange
{
  public:
    Exchange(const char* in, const char* out)
        : m_in(Hdf5Group::OpenFile(in)),
          m_out(Hdf5Group::CreateFile(out)),
          m_seed(static_cast<uint32_t>(Number("seed"))),
          m_training(ReadSamples(m_in.OpenGroup("training")))
    {
    }

    void Run()
    {
        const std::map<std::string, void (Exchange::*)()> steps{{"resample", &Exchange::Balance},
                                                                {"fit", &Exchange::Fit},
                                                                {"predict", &Exchange::Predict},
                                                                {"singly", &Exchange::Singly},
                                                                {"save", &Exchange::Save},
                                                                {"explain", &Exchange::Explain},
                                                                {"boost", &Exchange::Boost}};
        omp_set_num_threads(static_cast<int>(Number("threads")));
        if (m_in.Has("test"))
        {
            m_test = ReadSamples(m_in.OpenGroup("test")).x;
            m_classifier = CreateClassifier(m_in.GetAttribute<std::string>("model"),
                                            ReadParams(m_in.OpenGroup("params")));
        }
        for (const std::string& step : m_in.GetAttribute<std::vector<std::string>>("steps"))
        {
            (this->*steps.at(step))();
        }
        m_out.Close();
    }

  private:
    int64_t Number(const std::string& name) const
    {
        return m_in.GetAttribute<int64_t>(name);
    }

    void Balance()
    {
        const std::vector<std::string> names(m_training.classes);
        const Stopwatch stopwatch;
        m_training =
            Resample(std::move(m_training), Resampling::SmoteTomek, m_seed, names, m_notes).samples;
        m_out.SetAttribute("resample_s", stopwatch.Seconds());
        m_out.SetAttribute("rows", static_cast<int64_t>(m_training.x.rows));
    }

    void Fit()
    {
        const Stopwatch stopwatch;
        m_classifier->Fit(m_training, m_seed, m_notes);
        m_out.SetAttribute("fit_s", stopwatch.Seconds());
        m_out.SetAttribute("epochs", static_cast<int64_t>(TrainingCurveOf(*m_classifier).size()));
    }

    /// All test rows in one batch; the best of some turns.
    template <typename Model>
    void PredictBy(const Model& model)
    {
        Matrix probabilities;
        double bestS = std::numeric_limits<double>::infinity();
        for (int64_t turn = Number("turns"); turn > 0; --turn)
        {
            const Stopwatch stopwatch;
            probabilities = model.PredictProbabilities(m_test);
            bestS = std::min(bestS, stopwatch.Seconds());
        }
        m_out.SetAttribute("predict_s", bestS);
        m_out.Write("probabilities", probabilities.values);
    }

    void Predict()
    {
        PredictBy(*m_classifier);
    }

    /// The mean time, when the rows are classified one at a time.
    void Singly()
    {
        Matrix one(1, m_test.columns);
        const Stopwatch stopwatch;
        for (std::size_t row = 0; row < m_test.rows; ++row)
        {
            std::copy_n(m_test.Row(row), m_test.columns, one.Row(0));
            m_classifier->PredictProbabilities(one);
        }
        m_out.SetAttribute("row_s", stopwatch.Seconds() / m_test.rows);
    }

    void Save()
    {
        m_classifier->Save(m_out);
    }

    void Explain()
    {
        const TreeEnsemble& trees = dynamic_cast<const TreeClassifier&>(*m_classifier).Ensemble();
        const Stopwatch stopwatch;
        const ShapleyValues shapley = TreeShap(trees, m_test, Players::OfInputs(m_test.columns));
        m_out.SetAttribute("explain_s", stopwatch.Seconds());
        m_out.Write("base", shapley.base);
        m_out.Write("values", shapley.values.values);
    }

    /// Fits and predicts. The fit's time includes the library's own prediction of the test rows.
    void Boost()
    {
        const auto& booster = dynamic_cast<const Booster&>(*m_classifier);
        const Stopwatch stopwatch;
        const Booster::Outcome outcome = booster.Boost(m_training, m_seed, m_test);
        m_out.SetAttribute("fit_s", stopwatch.Seconds());
        PredictBy(outcome.ensemble);
        m_out.SetAttribute("disagreement", outcome.Disagreement(m_test));
    }

    Hdf5Group m_in;
    Hdf5Group m_out;
    uint32_t m_seed;
    Samples m_training;
    Matrix m_test;
    std::unique_ptr<Classifier> m_classifier; ///< null without test rows
    Notes m_notes;
};

} // namespace
} // namespace ns3::wsn

int
main(int argc, char** argv)
{
    if (argc != 3)
    {
        std::cerr << "The scripts of bench/ run this program; see doc/validation/methods.md.\n";
        return 2;
    }
    try
    {
        ns3::wsn::Exchange(argv[1], argv[2]).Run();
        return 0;
    }
    catch (const std::exception& error)
    {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
