// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/export/c-export.h"

#include "datasets/table/lists.h"
#include "ids/export/compact-model.h"

#include "ns3/wsn-version.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

// Measured with GCC 12 and 14 for the Cortex-M0, which needs the most, and rounded up. A test holds
// them against the linker's and the compiler's own figures.
constexpr std::size_t CODE_BYTES = 3712;
constexpr std::size_t FRAME_BYTES = 160;

/// The longest string literal that every C99 compiler must accept.
constexpr std::size_t MOST_NAME_BYTES = 4095;

constexpr const char* PREAMBLE = R"(
#include <float.h>

#if DBL_MANT_DIG != 53
#error "The detector needs a 64-bit double."
#endif
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#error "The detector needs NaN. Compile it without -ffast-math."
#endif
)";

constexpr const char* DECLARATIONS = R"(
extern const char *const detector_class_names[DETECTOR_CLASSES];
int detector_classify(const double features[DETECTOR_FEATURES]);
)";

constexpr const char* CODE = R"(
/* The feature, filled in and capped. Its scaling is in the cuts. */
static double read_input(unsigned long input, const double *features)
{
    const double value = features[input_feature[input]];
    if (value != value)
        return input_missing[input];
    if (value < input_low_fence[input] || value > input_high_fence[input]) {
        if (value < input_low_cap[input])
            return input_low_cap[input];
        if (value > input_high_cap[input])
            return input_high_cap[input];
    }
    return value;
}

int detector_classify(const double features[DETECTOR_FEATURES])
{
    /* For each input, the first of its cuts that its value does not exceed. */
    cut_index place[INPUTS];
    /* Volatile, or a compiler may fill it with memcpy, which needs a library. */
    volatile double margin[DETECTOR_CLASSES];
    unsigned long i, j;
    int best = 0;

    for (i = 0; i < INPUTS; ++i) {
        const double value = read_input(i, features);
        unsigned long low = input_first_cut[i], high = input_first_cut[i + 1];
        while (low < high) {
            const unsigned long middle = (low + high) / 2;
            if (value > cuts[middle])
                low = middle + 1;
            else
                high = middle;
        }
        place[i] = (cut_index)low;
    }
    for (i = 0; i < DETECTOR_CLASSES; ++i)
        margin[i] = base_margins[i];
    for (i = 0; i < TREES; ++i) {
        /* A node below SPLITS is a split, and any other a leaf. */
        unsigned long node = tree_root[i];
        while (node < SPLITS)
            node = place[split_input[node]] > split_cut[node] ? split_right[node] : split_left[node];
        for (j = 0; j < LEAF_WIDTH; ++j)
            margin[tree_first_class[i] + j] += (double)leaves[(node - SPLITS) * LEAF_WIDTH + j];
    }
    for (i = 1; i < DETECTOR_CLASSES; ++i)
        if (margin[i] > margin[best])
            best = (int)i;
    return best;
}
)";

/// A string literal that is also safe within a comment: it has no star, and so neither end of one,
/// no trigraph, and no line break.
std::string
Quote(const std::string& text)
{
    std::string literal = "\"";
    for (const char letter : text)
    {
        const auto byte = static_cast<unsigned char>(letter);
        const bool plain = byte >= ' ' && byte <= '~' &&
                           std::string_view("\"\\?*").find(letter) == std::string_view::npos;
        literal += plain ? std::string(1, letter) : fmt::format("\\{:03o}", byte);
    }
    return literal + '"';
}

std::size_t
RoundUp(std::size_t bytes, std::size_t alignment)
{
    return (bytes + alignment - 1) / alignment * alignment;
}

struct CType
{
    const char* name;
    std::size_t bytes;
    const char* format; ///< hexadecimal for fractions, since C need not round decimals correctly
};

constexpr CType DOUBLE{"double", 8, "{:a}"};
constexpr CType FLOAT{"float", 4, "{:a}f"};

CType
SmallestTypeFor(double most)
{
    if (most <= UINT8_MAX)
    {
        return {"unsigned char", 1, "{:.0f}"};
    }
    return most <= UINT16_MAX ? CType{"unsigned short", 2, "{:.0f}"}
                              : CType{"unsigned long", 4, "{:.0f}"};
}

struct CTable
{
    const char* name;
    CType type;
    std::vector<double> values;
};

CTable
IndexTable(const char* name, std::vector<double> values)
{
    const CType type = SmallestTypeFor(*std::max_element(values.begin(), values.end()));
    return {name, type, std::move(values)};
}

template <typename Row, typename Value>
std::vector<double>
MemberValues(const std::vector<Row>& rows, Value Row::*member)
{
    return Transformed(rows, [&](const Row& row) -> double { return row.*member; });
}

std::vector<CTable>
ListTables(const CompactModel& model)
{
    using Input = CompactModel::Input;
    using Split = CompactModel::Split;
    std::vector<double> firstCuts = MemberValues(model.inputs, &Input::endCut);
    firstCuts.insert(firstCuts.begin(), 0);
    return {IndexTable("input_feature", MemberValues(model.inputs, &Input::feature)),
            {"input_missing", DOUBLE, MemberValues(model.inputs, &Input::missing)},
            {"input_low_fence", DOUBLE, MemberValues(model.inputs, &Input::lowFence)},
            {"input_high_fence", DOUBLE, MemberValues(model.inputs, &Input::highFence)},
            {"input_low_cap", DOUBLE, MemberValues(model.inputs, &Input::lowCap)},
            {"input_high_cap", DOUBLE, MemberValues(model.inputs, &Input::highCap)},
            IndexTable("input_first_cut", firstCuts),
            {"cuts", DOUBLE, model.cuts},
            IndexTable("split_input", MemberValues(model.splits, &Split::input)),
            IndexTable("split_cut", MemberValues(model.splits, &Split::cut)),
            IndexTable("split_left", MemberValues(model.splits, &Split::left)),
            IndexTable("split_right", MemberValues(model.splits, &Split::right)),
            {"leaves", FLOAT, {model.leaves.values.begin(), model.leaves.values.end()}},
            IndexTable("tree_root", MemberValues(model.trees, &Tree::root)),
            IndexTable("tree_first_class", MemberValues(model.trees, &Tree::firstMargin)),
            {"base_margins", DOUBLE, model.baseMargins}};
}

Footprint
MeasureFootprint(const CompactModel& model, const std::vector<std::string>& classes)
{
    constexpr std::size_t POINTER_BYTES = 4;
    std::size_t tableBytes = 0;
    for (const CTable& table : ListTables(model))
    {
        tableBytes += RoundUp(table.values.size() * table.type.bytes, DOUBLE.bytes);
    }
    for (const std::string& name : classes)
    {
        tableBytes += POINTER_BYTES + RoundUp(name.size() + 1, POINTER_BYTES);
    }
    const std::size_t placeBytes = model.inputs.size() * SmallestTypeFor(model.cuts.size()).bytes;
    return {tableBytes,
            tableBytes + CODE_BYTES,
            RoundUp(placeBytes, DOUBLE.bytes) + classes.size() * DOUBLE.bytes + FRAME_BYTES};
}

std::string
DefineTable(const CTable& table)
{
    constexpr std::size_t LINE_WIDTH = 100;
    std::string text = fmt::format("\nstatic const {} {}[{}] = {{",
                                   table.type.name,
                                   table.name,
                                   table.values.size());
    std::size_t width = LINE_WIDTH;
    for (const double value : table.values)
    {
        const std::string item = fmt::format(fmt::runtime(table.type.format), value);
        if (width + item.size() + 2 > LINE_WIDTH)
        {
            text += "\n   ";
            width = 3;
        }
        text += " " + item + ",";
        width += item.size() + 2;
    }
    return text + "\n};\n";
}

std::string
DescribeFeatures(const Pipeline& pipeline, const CompactModel& model)
{
    const std::vector<double> read = MemberValues(model.inputs, &CompactModel::Input::feature);
    std::string text;
    for (std::size_t i = 0; i < pipeline.Features().size(); ++i)
    {
        text += fmt::format(" *   features[{}]  {}{}\n",
                            i,
                            Quote(pipeline.Features()[i]),
                            std::binary_search(read.begin(), read.end(), i) ? "" : ", not read");
        if (!pipeline.GetEncoder().RuleOf(i))
        {
            std::size_t code = 0;
            for (const std::string& category : pipeline.GetEncoder().CategoriesOf(i))
            {
                text += fmt::format(" *     {:4} for {}\n", code++, Quote(category));
            }
            text += " *       -1 for any other text\n";
        }
    }
    return text;
}

std::string
Heading(const Pipeline& pipeline, const CompactModel& model, const Footprint& footprint)
{
    std::string text = fmt::format(
        "/*\n"
        " * An intrusion detector ({}), exported by wsn-ids {}. C99; it needs no library.\n"
        " * On a Cortex-M, with -Os: at most {} bytes of flash and {} of stack, and no other RAM.\n"
        " *\n"
        " * detector_classify() returns a place in detector_class_names. Give it the features as\n"
        " * they are in the training data, unscaled, with NaN for a missing one:\n"
        " *\n{}",
        pipeline.Options().model,
        VERSION,
        footprint.flashBytes,
        footprint.stackBytes,
        DescribeFeatures(pipeline, model));
    if (pipeline.Options().DerivesFeatures())
    {
        text += " *\n * Some of them may be context features, which this file does not derive.\n";
    }
    if (!pipeline.View().empty())
    {
        text += fmt::format(" *\n * It learned from the {} view.\n", Quote(pipeline.View()));
    }
    return text + " */\n";
}

std::string
DefineClassNames(const std::vector<std::string>& classes)
{
    std::string text = "\nconst char *const detector_class_names[DETECTOR_CLASSES] = {\n";
    for (const std::string& name : classes)
    {
        if (name.size() > MOST_NAME_BYTES)
        {
            throw Error(fmt::format("a class has a name of {} bytes, and C takes {}. Shorten it, "
                                    "and train the model again.",
                                    name.size(),
                                    MOST_NAME_BYTES));
        }
        text += fmt::format("    {},\n", Quote(name));
    }
    return text + "};\n";
}

bool
IsMadeOfTrees(const std::string& model)
{
    return dynamic_cast<TreeClassifier*>(CreateClassifier(model, {}).get()) != nullptr;
}

} // namespace

void
RequireExportable(const std::string& model)
{
    if (!IsMadeOfTrees(model))
    {
        const std::vector<std::string> all = ClassifierNames();
        std::vector<std::string> names;
        std::copy_if(all.begin(), all.end(), std::back_inserter(names), IsMadeOfTrees);
        throw Error(fmt::format("the model is {}, and only trees can be exported to C. Train one "
                                "of these: {}.",
                                model,
                                fmt::join(names, ", ")));
    }
}

const TreeEnsemble&
TreesOf(const Pipeline& pipeline)
{
    RequireExportable(pipeline.Options().model);
    return dynamic_cast<const TreeClassifier&>(pipeline.GetClassifier()).Ensemble();
}

CExport
ExportToC(const Pipeline& pipeline)
{
    const TreeEnsemble& ensemble = TreesOf(pipeline);
    const CompactModel model(pipeline.GetEncoder(), ensemble, ensemble.trees.size());
    const Footprint footprint = MeasureFootprint(model, pipeline.Classes());

    std::string source = Heading(pipeline, model, footprint) + PREAMBLE;
    source += fmt::format("\n#define DETECTOR_FEATURES {}\n#define DETECTOR_CLASSES {}\n",
                          pipeline.Features().size(),
                          pipeline.Classes().size());
    source += DECLARATIONS + DefineClassNames(pipeline.Classes());
    source += fmt::format("\n#define INPUTS {}ul\n#define SPLITS {}ul\n#define TREES {}ul\n"
                          "#define LEAF_WIDTH {}ul\ntypedef {} cut_index;\n",
                          model.inputs.size(),
                          model.splits.size(),
                          model.trees.size(),
                          model.leaves.columns,
                          SmallestTypeFor(model.cuts.size()).name);
    for (const CTable& table : ListTables(model))
    {
        source += DefineTable(table);
    }
    return {source + CODE, footprint};
}

Footprint
MeasureExport(const Pipeline& pipeline, std::size_t treeCount)
{
    return MeasureFootprint({pipeline.GetEncoder(), TreesOf(pipeline), treeCount},
                            pipeline.Classes());
}

} // namespace ns3::wsn
