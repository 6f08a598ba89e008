// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/evaluate/paired-test.h"

#include <algorithm>

namespace ns3::wsn
{

PairedTest
PairedTest::Of(const ModelResult& model, const ModelResult& other)
{
    const std::string score = model.pooled.scores.Headline().name;
    std::vector<double> differences;
    std::vector<double> defined;
    for (std::size_t i = 0; i < model.folds.size(); ++i)
    {
        const auto scoreOf = [&](const ModelResult& result) {
            return FindFigure(result.folds.at(i).scores.Figures(), score).value_or(NAN);
        };
        differences.push_back(scoreOf(model) - scoreOf(other));
        if (!std::isnan(differences.back()))
        {
            defined.push_back(differences.back());
        }
    }
    const auto [least, most] = RangeOf(score);
    const SignedRankTest test = TestSignedRanks(defined);
    return {model.model,
            other.model,
            score,
            EstimateMeanOfFolds(differences, {least - most, most - least}),
            test,
            test.p};
}

NamedFigures
PairedTest::Figures() const
{
    return {{"mean_difference", difference.mean},
            {"low", difference.low},
            {"high", difference.high},
            {"statistic", test.statistic},
            {"p", test.p},
            {"least_p", test.leastP},
            {"holm_p", holmP}};
}

void
AdjustForPairs(std::vector<PairedTest>& tests)
{
    for (const PairedTest& one : tests)
    {
        const auto rank = std::count_if(tests.begin(), tests.end(), [&](const PairedTest& other) {
            return other.test.p >= one.test.p;
        });
        const double adjusted = std::min(1.0, rank * one.test.p);
        for (PairedTest& other : tests)
        {
            other.holmP = std::max(other.holmP, other.test.p >= one.test.p ? adjusted : 0);
        }
    }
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
    AdjustForPairs(tests);
    return tests;
}

} // namespace ns3::wsn
