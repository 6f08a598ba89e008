// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/program-fixture.h"
#include "test/ids/toy-tables.h"

#include "ns3/wsn-table-io.h"

namespace ns3::wsn::test
{
namespace
{

using Words = std::vector<std::string>;
using testing::AllOf;
using testing::Contains;

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class ExplainVerb : public ProgramFixture
{
  protected:
    /// Row 15 is a blackhole, by `x`. Row 20 is dos, by the text `kind` alone.
    void SetUp() override
    {
        Table table = ToyRuns(2, 0);
        Words kinds;
        for (std::size_t row = 0; row < table.Rows(); ++row)
        {
            kinds.emplace_back(row % 20 >= 18 ? "burst" : row % 2 == 0 ? "even" : "odd");
            table.Get("x").values[row] = row % 20 >= 14 && row % 20 < 18 ? 40 : 7;
        }
        table.Get("x").values[2] = 8; // or it would only restate the label
        table.Get("x").unit = "packets";
        table.Get("node").type = Column::Type::Integer;
        table.columns.push_back(TextColumn("kind", kinds));
        WriteTable(table, m_scratch / "toy.h5");
        WriteTable(table.Select({14}), m_scratch / "one.h5");
    }

    void Train(const std::string& model, const std::string& task = "multiclass") const
    {
        Succeed("train toy.h5 --model " + model + " --task " + task + " --out m.h5 --force");
    }

    Json Explain(const std::string& options) const
    {
        return Succeed("explain m.h5 toy.h5 --out out --force " + options);
    }

    std::string Sentence(const std::string& row) const
    {
        return Explain("--row " + row + " --rows 1").at("row").at("sentence");
    }
};

TEST_F(ExplainVerb, SaysWhyInTheDatasOwnWords)
{
    Train("decision-tree");
    EXPECT_THAT(Sentence("15"),
                StartsWith("Row 15 (node 14, labelled blackhole) was flagged as blackhole. The "
                           "model put the chance of an attack at 100%. Its x is 40 packets; "
                           "for normal rows that is usually 7 packets."));
    EXPECT_THAT(
        Sentence("20"),
        AllOf(HasSubstr("as dos"), HasSubstr("Its kind is 'burst', as in 0% of normal rows")));
    EXPECT_THAT(Sentence("1"), AllOf(HasSubstr("was not flagged"), Not(HasSubstr("y is"))));

    const Json chosen = Explain("--row 20 --classes dos,blackhole");
    EXPECT_EQ(chosen.at("rows"), 120);
    EXPECT_EQ(chosen.at("row").at("sentence"), Sentence("20"));
}

TEST_F(ExplainVerb, StoresValuesThatSumToEachModelsOutput)
{
    const std::string sum = "(base + shap_x + shap_y + shap_kind)";
    for (const std::string model : {"random-forest", "knn", "mlp"})
    {
        Train(model);
        const Json json = Explain("--rows 20");
        EXPECT_EQ(json.at("method"), model == "random-forest" ? "tree-shap" : "sampled");
        EXPECT_EQ(json.at("explained_rows"), 20);
        EXPECT_EQ(json.at("importance").at(2).at("feature"), "y");
        EXPECT_EQ(
            Ask("out",
                "SELECT count(*) FROM shap_values WHERE abs(probability - " + sum + ") < 1e-6"),
            "60");
        EXPECT_NEAR(
            std::stod(Ask("out", "SELECT avg(abs(shap_y)) FROM shap_values")),
            std::stod(Ask("out", "SELECT mean_abs_shap FROM importance WHERE feature = 'y'")),
            1e-9);
    }

    Train("xgboost", "binary");
    EXPECT_EQ(Explain("").at("unit"), "log-odds");
    for (const std::string label : {"normal", "attack"})
    {
        const std::string where = " FROM shap_values WHERE row = 15 AND class = '" + label + "'";
        EXPECT_NEAR(1 / (1 + std::exp(-std::stod(
                                 Ask("out", std::string("SELECT ").append(sum).append(where))))),
                    std::stod(Ask("out", "SELECT probability" + where)),
                    1e-6);
    }
}

TEST_F(ExplainVerb, ARowsValuesDoNotDependOnTheOthersExplained)
{
    Train("knn");
    const std::string query = "SELECT group_concat(shap_x) FROM shap_values WHERE row = 15";
    Explain("--row 15 --rows 1");
    const std::string alone = Ask("out", query);
    Explain("--row 15 --rows 400");
    EXPECT_EQ(Ask("out", query), alone);
    EXPECT_EQ(Ask("out", "SELECT value FROM info WHERE key = 'command'"),
              "wsn-ids explain m.h5 toy.h5 --row 15 --rows 400");
    EXPECT_EQ(Ask("out", "SELECT value FROM info WHERE key = 'seed'"), "1");
}

TEST_F(ExplainVerb, RefusesWhatItCannotExplain)
{
    Train("knn");
    ExpectRefusal("explain m.h5 toy.h5 --row 401", "from 1 to 400");
    ExpectRefusal("explain m.h5 toy.h5 --row 1 --classes dos", "none of the --classes");
    ExpectRefusal("explain m.h5 one.h5", "comparing a row with others");
    ExpectRefusal("explain toy.h5 toy.h5", "is not a model");
}

TEST_F(ExplainVerb, EvaluateTakesAndStoresTheCleaningAndSelection)
{
    const Json json = Succeed("evaluate toy.h5 --model=decision-tree --folds=2 --out=out "
                              "--scale=quantile --cap-outliers --select=shap --select-share=0.9");
    EXPECT_THAT(json.at("notes").get<Words>(), Contains(StartsWith("Fold 2: SHAP keeps ")));
    EXPECT_THAT(Ask("out", "SELECT value FROM info WHERE key = 'command'"),
                HasSubstr("--scale=quantile --cap-outliers --select=shap --select-share=0.9"));
    EXPECT_THAT(Query("out", "SELECT key, value FROM info"),
                testing::IsSupersetOf({"scale|quantile",
                                       "cap_outliers|true",
                                       "select|shap",
                                       "select_share|0.9",
                                       "select_model|xgboost"}));
    EXPECT_EQ(json.at("options").at("select_share"), 0.9);
    ExpectRefusal("evaluate toy.h5 --select-share 0.9", "settings of --select shap");
    ExpectRefusal("evaluate toy.h5 --select shap --select-model knn", "xgboost");
    ExpectRefusal("evaluate toy.h5 --scale minmax", "min-max");
}

} // namespace
} // namespace ns3::wsn::test
