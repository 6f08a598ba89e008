// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/lists.h"
#include "results/report/writers.h"

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <regex>

namespace ns3::wsn::doc
{
namespace
{

/// Nothing in it is then taken for markup. An underscore within a word is none.
std::string
EscapeMarkdown(const std::string& text)
{
    static const std::regex MARKUP(R"([\\`*\[\]<>|&~$#]|\b_+|_+\b)");
    return std::regex_replace(OneLine(text), MARKUP, "\\$&");
}

std::string
MarkdownRow(const std::vector<std::string>& cells)
{
    return fmt::format("| {} |\n", fmt::join(Transformed(cells, EscapeMarkdown), " | "));
}

std::string
MarkdownTitle(const std::string& title)
{
    return title.empty() ? "" : "**" + EscapeMarkdown(title) + "**\n\n";
}

/// Gives each kind of block, with a line feed at its end.
struct MarkdownOf
{
    std::string operator()(const Sentence& sentence) const
    {
        return EscapeMarkdown(sentence.text) + "\n";
    }

    std::string operator()(const List& list) const
    {
        return fmt::format("- {}\n", fmt::join(Transformed(list.items, EscapeMarkdown), "\n- "));
    }

    std::string operator()(const Facts& facts) const
    {
        const auto show = [](const auto& item) { return item.first + ": " + item.second; };
        return MarkdownTitle(facts.title) + (*this)(List{Transformed(facts.items, show)});
    }

    /// Indented, since the text may hold any fence.
    std::string operator()(const Listing& listing) const
    {
        const std::string text = boost::trim_right_copy(Substitute(listing.text, {{'\r', " "}}));
        return MarkdownTitle(listing.title) + "    " +
               boost::replace_all_copy(text, "\n", "\n    ") + "\n";
    }

    std::string operator()(const Tabular& table) const
    {
        Tabular::Row headings = table.headings;
        headings.resize(table.isText.size());
        std::string text = MarkdownTitle(table.title) + MarkdownRow(headings);
        for (const bool isText : table.isText)
        {
            text += isText ? "|---" : "|--:";
        }
        return fmt::format("{}|\n{}", text, fmt::join(Transformed(table.rows, MarkdownRow), ""));
    }

    /// What only a page can show.
    template <typename Drawn>
    std::string operator()(const Drawn& /*block*/) const
    {
        return "";
    }
};

} // namespace

std::string
Markdown(const Document& document)
{
    std::string text = fmt::format("# {}\n\n{}\n",
                                   EscapeMarkdown(document.title),
                                   EscapeMarkdown(document.answer));
    for (const Section& section : document.sections)
    {
        text += fmt::format("\n## {}\n", EscapeMarkdown(section.title));
        for (const Block& block : section.blocks)
        {
            text += "\n" + std::visit(MarkdownOf(), block);
        }
    }
    return text;
}

} // namespace ns3::wsn::doc
