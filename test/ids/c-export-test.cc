// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/export/c-export.h"
#include "ids/models/neural/cross-entropy.h"
#include "ids/preprocess/encoder.h"
#include "test/harness/harness.h"
#include "test/ids/toy-tables.h"

#include "ns3/wsn-table-io.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <iterator>
#include <regex>
#include <sstream>

namespace ns3::wsn::test
{
namespace
{

using Words = std::vector<std::string>;
using ::testing::AllOf;
using ::testing::HasSubstr;

const Words
    STRICT{"-std=c99", "-Wshadow", "-Wall", "-Wextra", "-pedantic", "-Wconversion", "-Werror"};

/// Reads rows of doubles, and prints each row's class name, ended by a zero byte.
constexpr const char* DRIVER = R"(
#include "detector.c"
#include <stdio.h>
int main(void)
{
    double row[DETECTOR_FEATURES];
    FILE *rows = fopen("rows", "rb");
    while (fread(row, sizeof row, 1, rows) == 1)
        printf("%s%c", detector_class_names[detector_classify(row)], 0);
    return 0;
}
)";

std::string
Succeed(const Scratch& scratch, const std::string& program, Words words, const Words& more = {})
{
    words.insert(words.end(), more.begin(), more.end());
    const ProgramResult result = scratch.Run(words, program);
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.err, "");
    return result.out;
}

/// As the exported file's comment asks for them.
std::string
RawRows(const Pipeline& pipeline, const Table& table)
{
    const std::size_t width = pipeline.Features().size();
    std::vector<double> values(table.Rows() * width);
    for (std::size_t i = 0; i < width; ++i)
    {
        const Column& column = table.Get(pipeline.Features()[i]);
        const Words& known = pipeline.GetEncoder().CategoriesOf(i);
        for (std::size_t row = 0; row < table.Rows(); ++row)
        {
            double value = column.values[row];
            if (column.type == Column::Type::Category && !std::isnan(value))
            {
                const auto found = std::find(known.begin(),
                                             known.end(),
                                             column.categories[static_cast<std::size_t>(value)]);
                value = found == known.end() ? -1 : found - known.begin();
            }
            values[row * width + i] = value;
        }
    }
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(double)};
}

void
ExpectSameClasses(const Pipeline& pipeline, const Table& table)
{
    const Scratch scratch;
    scratch.Write("detector.c", ExportToC(pipeline).source);
    scratch.Write("driver.c", DRIVER);
    scratch.Write("rows", RawRows(pipeline, table));
    Succeed(scratch, "cc", STRICT, {"-O1", "driver.c", "-o", "driver"});
    std::istringstream names(Succeed(scratch, scratch / "driver", {}));

    const Matrix probabilities = pipeline.PredictProbabilities(table);
    std::size_t same = 0;
    std::string name;
    for (std::size_t row = 0; row < table.Rows() && std::getline(names, name, '\0'); ++row)
    {
        same += name == pipeline.Classes()[BestClass(probabilities, row)] ? 1 : 0;
    }
    EXPECT_EQ(same, table.Rows());
}

/// Classes that overlap, with a text, missing values and outliers that all tell of the class.
Table
MessyRows(uint32_t seed)
{
    Table table = ToyRuns(3, 0.4, seed);
    std::mt19937 random(seed);
    Words texts;
    for (std::size_t row = 0; row < table.Rows(); ++row)
    {
        const auto label = static_cast<uint32_t>(table.Get(LABEL_COLUMN).values[row]);
        texts.push_back(fmt::format("kind {}", seed + (label + random() % 3) % 4));
        double& x = table.Get("x").values[row];
        double& y = table.Get("y").values[row];
        x = random() % 8 <= label ? NAN : std::round(x * 50) / 10;
        y *= random() % 150 == 0 ? -1000 : random() % 40 == 0 ? 1000 : 1;
    }
    Column& kind = table.columns.emplace_back(TextColumn("kind", texts));
    for (std::size_t row = 0; row < table.Rows(); row += 7)
    {
        kind.values[row] = NAN;
    }
    return table;
}

/// Rows whose `x` or `y` is one of the doubles in the source, or the next on either side.
Table
RowsAtCuts(const Table& rows, const std::string& source)
{
    Table probes = rows.Select({});
    const std::regex literal(R"(-?0x[0-9a-f.]+p[-+]\d+(?=,))");
    for (std::sregex_iterator match(source.begin(), source.end(), literal), end; match != end;
         ++match)
    {
        const double cut = std::strtod(match->str().c_str(), nullptr);
        const std::size_t row = probes.Rows() / 6 % rows.Rows();
        for (const char* name : {"x", "y"})
        {
            Table three = rows.Select({row, row, row});
            three.Get(name).values = {std::nextafter(cut, -HUGE_VAL),
                                      cut,
                                      std::nextafter(cut, HUGE_VAL)};
            probes.Append(three);
        }
    }
    return probes;
}

Pipeline
Fit(const Table& rows, const PipelineOptions& options)
{
    Notes notes;
    return Pipeline::Fit(rows, options, notes);
}

PipelineOptions
Small(const std::string& model)
{
    if (!IsMadeOfTrees(model))
    {
        return {model, {{"epochs", "3"}, {"batch_size", "32"}, {"bits", "8"}}};
    }
    return {model, model == "decision-tree" ? Params() : Params{{"trees", "6"}}};
}

class CExportOf : public ::testing::TestWithParam<const char*>
{
  protected:
    void SetUp() override
    {
        if (const std::string reason = WhyUnavailable(GetParam()); !reason.empty())
        {
            GTEST_SKIP() << reason;
        }
    }
};

TEST_P(CExportOf, GivesTheLibrarysClassUnderEveryPreparation)
{
    std::vector<PipelineOptions> ways(4, Small(GetParam()));
    ways[1].cleaning = {Scaling::MinMax, true};
    ways[2].cleaning = {Scaling::Quantile, true};
    ways[2].task = Task::Binary;
    ways[3].selection = {Selection::Shap, 0.8};
    for (const PipelineOptions& options : ways)
    {
        SCOPED_TRACE(&options - ways.data());
        const Pipeline pipeline = Fit(MessyRows(1), options);
        Table rows = MessyRows(1);
        rows.Append(MessyRows(2)); // with a text that training did not meet
        const Table probes = RowsAtCuts(rows, ExportToC(pipeline).source);
        ASSERT_GT(probes.Rows(), IsMadeOfTrees(GetParam()) ? 100 : 30);
        rows.Append(probes);
        ExpectSameClasses(pipeline, rows);
    }
}

TEST_P(CExportOf, GivesTheLibrarysClassOnWsnDs)
{
    SKIP_WITHOUT_REAL_DATA("WSN-DS.csv.gz");
    Notes notes;
    const Table rows = ReadTable(RealData("WSN-DS.csv.gz"), {}, notes);
    std::vector<std::size_t> some;
    for (std::size_t row = 0; row < rows.Rows(); row += 20)
    {
        some.push_back(row);
    }
    PipelineOptions options = Small(GetParam());
    options.resampling = Resampling::None;
    // bench/export.py gives the networks, which are slower, a fifth of the rows.
    ExpectSameClasses(Fit(rows.Select(some), options),
                      IsMadeOfTrees(GetParam()) ? rows : rows.Select(some));
}

/// The sum of a column of numbers, over the lines that have one there.
std::size_t
SumColumn(const std::string& text, const std::string& pattern)
{
    std::size_t sum = 0;
    const std::regex number(pattern);
    for (std::sregex_iterator match(text.begin(), text.end(), number), end; match != end; ++match)
    {
        sum += std::stoul(match->str(1));
    }
    return sum;
}

/// The Cortex-M4 needs up to `savedOnM4` bytes fewer for the routines for fractions.
void
ExpectToLinkWithinItsFigures(const Table& rows,
                             const PipelineOptions& options,
                             std::size_t savedOnM4)
{
    const CExport exported = ExportToC(Fit(rows, options));
    const Footprint& said = exported.footprint;
    const Scratch scratch;
    scratch.Write("detector.c", exported.source);
    const auto link = [&](const std::string& core, const std::string& optimisation) {
        Succeed(scratch,
                "arm-none-eabi-gcc",
                STRICT,
                {"-mcpu=" + core, "-mthumb", optimisation, "-fstack-usage", "-c", "detector.c"});
        Succeed(scratch,
                "arm-none-eabi-gcc",
                {"-mcpu=" + core, "-mthumb", "-nostdlib", "-Wl,-e,detector_classify"},
                {"detector.o", "-lgcc", "-o", "image"});
        return Succeed(scratch, "arm-none-eabi-size", {"image"});
    };
    link("cortex-m4", "-O2");
    for (const std::string core : {"cortex-m0", "cortex-m4"})
    {
        SCOPED_TRACE(core);
        const std::string sizes = link(core, "-Os");
        const std::size_t flash = SumColumn(sizes, R"(\n *(\d+))");
        EXPECT_THAT(sizes, ::testing::ContainsRegex("\t +0\t +0\t")) << "data and bss";
        EXPECT_LE(flash, said.flashBytes);
        const std::size_t moreWithGcc14 = IsMadeOfTrees(options.model) ? 900 : 1900;
        EXPECT_GE(flash + moreWithGcc14 + (core == "cortex-m0" ? 0 : savedOnM4), said.flashBytes);

        constexpr std::size_t ROUTINE_STACK_BYTES = 64; // libgcc's, which GCC does not report
        const std::size_t stack =
            SumColumn(ReadFile(scratch / "detector.su"), R"(\t(\d+)\tstatic)");
        EXPECT_GT(stack, 0);
        EXPECT_LE(stack + ROUTINE_STACK_BYTES, said.stackBytes);
    }
}

TEST_P(CExportOf, LinksForCortexMWithoutALibraryAndWithinItsFigures)
{
    PipelineOptions options = Small(GetParam());
    ExpectToLinkWithinItsFigures(MessyRows(1), options, IsMadeOfTrees(GetParam()) ? 2000 : 4800);
    options.cleaning.scaling = Scaling::Quantile;
    ExpectToLinkWithinItsFigures(MessyRows(1), options, IsMadeOfTrees(GetParam()) ? 2000 : 8000);
}

TEST_P(CExportOf, GivesTheLibrarysClassOnAnEmulatedCortexM4)
{
    const Table rows = MessyRows(2);
    const Pipeline pipeline = Fit(MessyRows(1), Small(GetParam()));
    const Matrix probabilities = pipeline.PredictProbabilities(rows);
    const CExport exported = ExportToC(pipeline);
    const Scratch scratch;
    scratch.Write("detector.c", exported.source);
    scratch.Write("rows", RawRows(pipeline, rows));
    std::istringstream words(
        Succeed(scratch, SourcePath("test/ids/cortex-m4.sh"), {"-Os", "-ffp-contract=fast"}));
    const std::vector<std::size_t> sent{std::istream_iterator<std::size_t>(words), {}};
    ASSERT_EQ(sent.size(), 2 * rows.Rows() + 1);
    for (std::size_t row = 0; row < rows.Rows(); ++row)
    {
        EXPECT_EQ(sent[2 * row], BestClass(probabilities, row)) << row;
    }
    EXPECT_THAT(sent.back(), AllOf(::testing::Gt(0), ::testing::Le(exported.footprint.stackBytes)));

    // The compiler is free to fuse a product with a sum, which would round otherwise than the host.
    Succeed(scratch, SourcePath("test/ids/cortex-m4.sh"), {"-O3", "-ffp-contract=fast"});
    const std::string code = Succeed(scratch, "arm-none-eabi-objdump", {"-d", "image"});
    EXPECT_FALSE(std::regex_search(code, std::regex("\tvfn?m[as]")));
}

INSTANTIATE_TEST_SUITE_P(
    Trees,
    CExportOf,
    ::testing::Values("decision-tree", "random-forest", "xgboost", "lightgbm"));
INSTANTIATE_TEST_SUITE_P(Networks, CExportOf, ::testing::Values("mlp", "dcnn", "dcnn-sa"));

TEST(CExport, ANetworksLogitsAreTheLibrarysToTheBit)
{
    std::vector<PipelineOptions> ways{Small("mlp"),
                                      Small("mlp"),
                                      Small("dcnn-sa"),
                                      Small("dcnn-sa")};
    ways[1].cleaning = {Scaling::Quantile, true};
    ways[2].cleaning = {Scaling::MinMax, true};
    ways[3].params["form"] = "paper";
    Table rows = MessyRows(1);
    rows.Append(MessyRows(2));
    rows.Get("y").values[0] = 1e300;
    for (const PipelineOptions& options : ways)
    {
        SCOPED_TRACE(&options - ways.data());
        const Pipeline pipeline = Fit(MessyRows(1), options);
        const Scratch scratch;
        scratch.Write(
            "detector.c",
            "#include <stdio.h>\n" +
                boost::replace_last_copy(
                    ExportToC(pipeline).source,
                    "return net_classify(&net, inputs);",
                    "net_classify(&net, inputs); fwrite(row, sizeof *row, 3, stderr); return 0;"));
        scratch.Write("driver.c", DRIVER);
        scratch.Write("rows", RawRows(pipeline, rows));
        Succeed(scratch,
                "cc",
                {"-O2", "-march=native", "-ffp-contract=fast", "driver.c", "-o", "driver"});
        const std::string bytes = scratch.Run({}, scratch / "driver").err;
        Matrix logits(rows.Rows(), 3);
        ASSERT_EQ(bytes.size(), logits.values.size() * sizeof(float));
        std::memcpy(logits.Row(0), bytes.data(), bytes.size());
        std::vector<float> probabilities(logits.values.size());
        ToProbabilities(logits, 3, probabilities.data());
        EXPECT_TRUE(probabilities == pipeline.PredictProbabilities(rows).values);
    }
}

TEST(CExport, TheScalingOfOneInputIsNotFoldedIntoLargerRoutines)
{
    const Table table{
        {NumberColumn("x", {-3, -3, 1, 1}), TextColumn(LABEL_COLUMN, {"a", "a", "b", "b"})}};
    ExpectToLinkWithinItsFigures(table, Small("mlp"), 4800);
}

TEST(CExport, KeepsEveryNameText)
{
    const Words names{"*/ #error /*",
                      "\"); int x = (\"",
                      "?\?/",
                      "two\nlines\r",
                      "ends in \\",
                      "%s {} \303\251\342\200\2567"};
    Words labels;
    for (int copy = 0; copy < 10; ++copy)
    {
        labels.insert(labels.end(), names.begin(), names.end());
    }
    Table table{{TextColumn(LABEL_COLUMN, labels)}, {{VIEW_KEY, names[0]}}};
    for (const std::string& name : names)
    {
        table.columns.push_back(TextColumn(name, labels));
    }
    ExpectSameClasses(Fit(table, Small("decision-tree")), table);
}

TEST(CExport, AModelWithoutASplitStillCompiles)
{
    const Table table{{NumberColumn("x", {1, 1, 1}), TextColumn(LABEL_COLUMN, {"a", "b", "b"})}};
    PipelineOptions options = Small("decision-tree");
    options.resampling = Resampling::None;
    ExpectSameClasses(Fit(table, options), table);
}

TEST(CExport, RefusesToCompileWhereNanOrDoublesAreAssumedAway)
{
    const Scratch scratch;
    scratch.Write("detector.c", ExportToC(Fit(MessyRows(1), Small("decision-tree"))).source);
    EXPECT_THAT(scratch.Run({"-ffast-math", "-c", "detector.c"}, "cc").err,
                HasSubstr("without -ffast-math"));
    EXPECT_THAT(
        scratch.Run({"-fsingle-precision-constant", "-c", "detector.c"}, "arm-none-eabi-gcc").err,
        HasSubstr("without_fsingle_precision_constant"));
}

TEST(CExport, RefusesOtherModelsAndNamesThoseThatItTakes)
{
    EXPECT_THAT(
        BadInputMessage([] { ExportToC(Fit(MessyRows(1), {"knn"})); }),
        AllOf(HasSubstr("knn"), HasSubstr("dcnn-sa, decision-tree, lightgbm, mlp, random-forest")));
}

TEST(CExport, TheLibraryPicksTheLargestMarginWhereProbabilitiesRoundAlike)
{
    TreeEnsemble ensemble;
    ensemble.features = 1;
    ensemble.trees = {{0, 0}};
    ensemble.nodes = {TreeNode::Leaf(0, 0)};
    ensemble.leafValues = Matrix(1, 1);
    const auto best = [&](TreeEnsemble::Link link, std::vector<double> margins) {
        ensemble.link = link;
        ensemble.baseMargins = std::move(margins);
        return BestClass(ensemble.PredictProbabilities(Matrix(1, 1)), 0);
    };
    EXPECT_EQ(best(TreeEnsemble::Link::Softmax, {1, 1 + 1e-12, 1 + 1e-12}), 1);
    EXPECT_EQ(best(TreeEnsemble::Link::Softmax, {1, 1, 1}), 0);
    EXPECT_EQ(best(TreeEnsemble::Link::Sigmoid, {1e-12}), 1);
    EXPECT_EQ(best(TreeEnsemble::Link::Sigmoid, {0}), 0);
}

} // namespace
} // namespace ns3::wsn::test
