// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/evaluation-tables.h"

#include "datasets/table/row-writer.h"

namespace ns3::wsn
{

void
StoreUnlessEmpty(const std::string& name, const Table& table, ResultStore& store)
{
    if (!table.columns.empty())
    {
        store.AddTable(name, table);
    }
}

void
StorePairedTests(const std::vector<PairedTest>& tests, ResultStore& store)
{
    RowWriter rows;
    for (const PairedTest& pair : tests)
    {
        rows.Text("model", pair.model);
        rows.Text("other", pair.other);
        rows.Text("score", pair.score);
        rows.Integer("folds", pair.difference.count);
        rows.Integer("differing_folds", pair.test.pairs);
        rows.Reals(pair.Figures());
        rows.Integer("too_few_folds", pair.test.HasTooFewPairs());
    }
    StoreUnlessEmpty("paired_tests", rows.Rows(), store);
}

void
StoreSelections(const std::map<double, std::vector<Ranking>>& rankings,
                double main,
                ResultStore& store)
{
    RowWriter rows;
    RowWriter means;
    for (const auto& [share, folds] : rankings)
    {
        for (std::size_t fold = 0; fold < folds.size(); ++fold)
        {
            std::size_t rank = 0;
            for (const RankedInput& input : folds[fold])
            {
                rows.Real("select_share", share);
                rows.Integer("fold", fold + 1);
                rows.Integer("rank", ++rank);
                rows.Text("input", input.name);
                rows.Reals({{"mean_abs_shap", input.meanSize}, {"share", input.share}});
                rows.Integer("kept", input.timesKept);
            }
        }
        for (const RankedInput& input : share == main ? MeanRanking(folds) : Ranking())
        {
            means.Text("input", input.name);
            means.Reals({{"mean_abs_shap", input.meanSize}, {"share", input.share}});
            means.Integer("folds_kept", input.timesKept);
        }
    }
    StoreUnlessEmpty("selection", rows.Rows(), store);
    StoreUnlessEmpty("input_importance", means.Rows(), store);
}

} // namespace ns3::wsn
