// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/export/c-export.h"

#include "datasets/table/lists.h"
#include "datasets/table/names.h"
#include "ids/export/c-program.h"
#include "ids/models/neural/network-classifier.h"

#include "ns3/wsn-version.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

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
typedef char compile_the_detector_without_fsingle_precision_constant[sizeof 0.1 == 8 ? 1 : -1];
)";

constexpr const char* DECLARATIONS = R"(
extern const char *const detector_class_names[DETECTOR_CLASSES];
int detector_classify(const double features[DETECTOR_FEATURES]);
)";

constexpr const char* READING_CODE = R"(
/* The feature, filled in and capped. */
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

/// Those that read_input() needs.
std::vector<CTable>
InputTables(const std::vector<RawInput>& inputs)
{
    const std::vector<NumberRule> rules = Transformed(inputs, &RawInput::rule);
    return {CTable::OfIndices("input_feature", MemberValues(inputs, &RawInput::feature)),
            {"input_missing", C_DOUBLE, MemberValues(rules, &NumberRule::median)},
            {"input_low_fence", C_DOUBLE, MemberValues(rules, &NumberRule::lowFence)},
            {"input_high_fence", C_DOUBLE, MemberValues(rules, &NumberRule::highFence)},
            {"input_low_cap", C_DOUBLE, MemberValues(rules, &NumberRule::lowCap)},
            {"input_high_cap", C_DOUBLE, MemberValues(rules, &NumberRule::highCap)}};
}

Footprint
MeasureFootprint(const CProgram& program, const std::vector<std::string>& classes)
{
    constexpr std::size_t POINTER_BYTES = 4;
    std::size_t tableBytes = 0;
    for (const CTable& table : InputTables(program.inputs))
    {
        tableBytes += table.Bytes();
    }
    for (const CTable& table : program.tables)
    {
        tableBytes += table.Bytes();
    }
    for (const std::string& name : classes)
    {
        // The pointer, and the name with its zero, which is padded to a whole word.
        tableBytes += (2 + name.size() / POINTER_BYTES) * POINTER_BYTES;
    }
    return {tableBytes, tableBytes + program.codeBytes, program.stackBytes};
}

std::string
DescribeFeatures(const Pipeline& pipeline, const CProgram& program)
{
    const std::vector<double> read = MemberValues(program.inputs, &RawInput::feature);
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
Heading(const Pipeline& pipeline, const CProgram& program, const Footprint& footprint)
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
        DescribeFeatures(pipeline, program));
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
IsExportable(const std::string& model)
{
    return IsMadeOfTrees(model) ||
           (IsBuiltIn(model) && IsAmong(NetworkClassifier::BITS_KEY, ClassifierParamNames(model)));
}

CProgram
ProgramOf(const Pipeline& pipeline)
{
    RequireExportable(pipeline.Options().model);
    if (const auto* network = dynamic_cast<const NetworkClassifier*>(&pipeline.GetClassifier()))
    {
        return CProgram::Of(pipeline.GetEncoder(), network->Quantise());
    }
    return CProgram::Of(pipeline.GetEncoder(), TreesOf(pipeline), TreesOf(pipeline).trees.size());
}

} // namespace

bool
IsMadeOfTrees(const std::string& model)
{
    return dynamic_cast<TreeClassifier*>(CreateClassifier(model, {}).get()) != nullptr;
}

void
RequireExportable(const std::string& model)
{
    if (!IsExportable(model))
    {
        const std::vector<std::string> all = ClassifierNames();
        std::vector<std::string> names;
        std::copy_if(all.begin(), all.end(), std::back_inserter(names), IsExportable);
        throw Error(fmt::format("the model is {}, which cannot be exported to C. Train one of "
                                "these: {}.",
                                model,
                                fmt::join(names, ", ")));
    }
}

const TreeEnsemble&
TreesOf(const Pipeline& pipeline)
{
    return dynamic_cast<const TreeClassifier&>(pipeline.GetClassifier()).Ensemble();
}

CExport
ExportToC(const Pipeline& pipeline)
{
    const CProgram program = ProgramOf(pipeline);
    const Footprint footprint = MeasureFootprint(program, pipeline.Classes());

    std::string source = Heading(pipeline, program, footprint) + PREAMBLE;
    source += fmt::format("\n#define DETECTOR_FEATURES {}\n#define DETECTOR_CLASSES {}\n",
                          pipeline.Features().size(),
                          pipeline.Classes().size());
    source += DECLARATIONS + DefineClassNames(pipeline.Classes());
    source += fmt::format("\n#define INPUTS {}ul\n", program.inputs.size());
    for (const CTable& table : InputTables(program.inputs))
    {
        source += table.Define();
    }
    source += READING_CODE;
    for (const CTable& table : program.tables)
    {
        source += table.Define();
    }
    return {source + program.code, footprint};
}

Footprint
MeasureExport(const Pipeline& pipeline, std::size_t treeCount)
{
    return MeasureFootprint(CProgram::Of(pipeline.GetEncoder(), TreesOf(pipeline), treeCount),
                            pipeline.Classes());
}

} // namespace ns3::wsn
