// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-paired-test.h"

namespace ns3::wsn
{

PairedTest
PairedTest::Of(const ModelResult& model, const ModelResult& other)
{
    const bool twoClasses = model.pooled.scores.twoClasses;
    const auto score = twoClasses ? &Scores::mcc : &Scores::macroF1;
    std::vector<double> differences;
    for (std::size_t i = 0; i < model.folds.size(); ++i)
    {
        differences.push_back(model.folds[i].scores.*score - other.folds.at(i).scores.*score);
    }
    return {model.model,
            other.model,
            twoClasses ? "mcc" : "macro_f1",
            EstimateMean(differences),
            TestSignedRanks(differences)};
}

NamedFigures
PairedTest::Figures() const
{
    return {{"mean_difference", difference.mean},
            {"low", difference.low},
            {"high", difference.high},
            {"statistic", test.statistic},
            {"p", test.p},
            {"least_p", test.leastP}};
}

std::vector<PairedTest>
TestAllPairs(const std::vector<ModelResult>& results)
{
    std::vector<PairedTest> tests;
    for (auto model = results.begin(); model != results.end() && !model->folds.empty(); ++model)
    {
        for (auto other = model + 1; other != results.end(); ++other)
        {
            tests.push_back(PairedTest::Of(*model, *other));
        }
    }
    return tests;
}

} // namespace ns3::wsn
