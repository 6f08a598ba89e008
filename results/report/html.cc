// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/lists.h"
#include "results/report/writers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace ns3::wsn::doc
{
namespace
{

// The build makes a string literal of each file in assets/.
constexpr const char* PAGE_STYLE =
#include <page.css.inc>
    ;
constexpr const char* PAGE_SCRIPT =
#include <page.js.inc>
    ;
constexpr const char* FIELD_MARKUP =
#include <field-view.html.inc>
    ;
constexpr const char* FIELD_SCRIPT =
#include <field-data.js.inc>
#include <field-map.js.inc>
#include <field-story.js.inc>
#include <field-view.js.inc>
    ;

constexpr std::size_t MOST_ROWS = 200;

/// Safe between tags, and in an attribute's double quotes.
std::string
EscapeHtml(const std::string& text)
{
    return Substitute(text, {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}});
}

/// A JSON string that cannot end the script element around it.
std::string
JsonString(const std::string& text)
{
    return '"' + Substitute(OneLine(text), {{'\\', "\\\\"}, {'"', "\\\""}, {'<', "\\u003c"}}) + '"';
}

/// As an element of the page: without the XML declaration, and without the titles, which are
/// gnuplot's own names and would show as tooltips.
std::string
InlineSvg(const std::string& file)
{
    constexpr std::string_view END = "</title>";
    std::string svg = file.substr(file.find("<svg"));
    for (std::size_t at = svg.find("<title>"); at != std::string::npos;
         at = svg.find("<title>", at))
    {
        svg.erase(at, svg.find(END, at) + END.size() - at);
    }
    return svg;
}

class HtmlWriter
{
  public:
    HtmlWriter(const std::map<std::string, std::string>& drawings, const std::string& files)
        : m_drawings(drawings),
          m_files(files)
    {
    }

    std::string Of(const Document& document) &&
    {
        Put(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{0} · wsn-ids</title>
<style>{1}</style>
</head>
<body>
<header>
<h1><span>wsn-ids</span> {0}</h1>
<p class="answer">{2}</p>
<dl>
)",
            EscapeHtml(document.title),
            PAGE_STYLE,
            EscapeHtml(document.answer));
        for (const KeyFigure& figure : document.keyFigures)
        {
            Put("<div><dt>{}</dt><dd>{}</dd></div>\n",
                EscapeHtml(figure.label),
                EscapeHtml(figure.value));
        }
        Put("</dl>\n</header>\n<nav>\n");
        for (std::size_t i = 0; i < document.sections.size(); ++i)
        {
            Put("<a href=\"#section-{}\">{}</a>\n", i + 1, EscapeHtml(document.sections[i].title));
        }
        Put("</nav>\n<main>\n");
        for (std::size_t i = 0; i < document.sections.size(); ++i)
        {
            const Section& section = document.sections[i];
            Put("<section id=\"section-{}\">\n<h2>{}</h2>\n", i + 1, EscapeHtml(section.title));
            for (const Block& block : section.blocks)
            {
                std::visit([this](const auto& one) { Write(one); }, block);
            }
            Put("</section>\n");
        }
        Put("</main>\n<script type=\"module\">{}</script>\n</body>\n</html>\n", PAGE_SCRIPT);
        return std::move(m_text);
    }

  private:
    template <typename... Arguments>
    void Put(fmt::format_string<Arguments...> markup, Arguments&&... arguments)
    {
        fmt::format_to(std::back_inserter(m_text), markup, std::forward<Arguments>(arguments)...);
    }

    void Write(const Sentence& sentence)
    {
        Put("<p>{}</p>\n", EscapeHtml(sentence.text));
    }

    void Write(const List& list)
    {
        Put("<ul>\n");
        for (const std::string& item : list.items)
        {
            Put("<li>{}</li>\n", EscapeHtml(item));
        }
        Put("</ul>\n");
    }

    void Write(const Facts& facts)
    {
        Put("<figure class=\"facts\">\n<h3>{}</h3>\n<dl>", EscapeHtml(facts.title));
        for (const auto& [term, words] : facts.items)
        {
            Put("<dt>{}</dt><dd>{}</dd>\n", EscapeHtml(term), EscapeHtml(words));
        }
        Put("</dl>\n</figure>\n");
    }

    void Write(const Listing& listing)
    {
        Put("<figure class=\"listing\">\n<h3>{}</h3>\n<pre tabindex=\"0\">{}</pre>\n</figure>\n",
            EscapeHtml(listing.title),
            EscapeHtml(listing.text));
    }

    bool HasFiles(const Exhibit& exhibit) const
    {
        return !m_files.empty() && !exhibit.name.empty();
    }

    void Open(const Exhibit& exhibit, const char* kind)
    {
        Put("<figure class=\"{}\"{}>\n<h3>{}</h3>\n",
            kind,
            HasFiles(exhibit) ? " id=\"" + exhibit.name + "\"" : "",
            EscapeHtml(exhibit.title));
    }

    void Close(const Exhibit& exhibit, const std::vector<const char*>& extensions)
    {
        Put("<figcaption>{} <span class=\"files\">", EscapeHtml(exhibit.caption));
        for (const char* extension : HasFiles(exhibit) ? extensions : std::vector<const char*>())
        {
            Put("<a href=\"{0}/{1}.{2}\">{2}</a>", m_files, exhibit.name, extension);
        }
        Put("</span></figcaption>\n</figure>\n");
    }

    void Write(const Tabular& table)
    {
        const auto put = [&](const char* tag, const Tabular::Row& row) {
            Put("<tr>");
            for (std::size_t i = 0; i < row.size(); ++i)
            {
                Put("<{0}{1}>{2}</{0}>",
                    tag,
                    table.isText[i] ? " class=\"text\"" : "",
                    EscapeHtml(row[i]));
            }
            Put("</tr>\n");
        };
        Open(table, "tabular");
        Put("<div class=\"scroll\" tabindex=\"0\"><table>\n<thead>");
        put("th", table.headings);
        Put("</thead>\n<tbody>\n");
        for (std::size_t row = 0; row < std::min(MOST_ROWS, table.rows.size()); ++row)
        {
            put("td", table.rows[row]);
        }
        Put("</tbody>\n</table></div>\n");
        if (table.rows.size() > MOST_ROWS)
        {
            Put("<p>Thinned: these are the first {} rows of {}, and only they are sorted. The {} "
                "all.</p>\n",
                MOST_ROWS,
                table.rows.size(),
                HasFiles(table) ? "files have" : "terminal shows");
        }
        Close(table, {"csv", "tex"});
    }

    void Write(const Figure& figure)
    {
        Open(figure, "plot");
        const auto drawing = m_drawings.find(figure.name);
        if (drawing == m_drawings.end())
        {
            Put("<p class=\"undrawn\">Not drawn: gnuplot was missing, or failed.</p>\n");
            Close(figure, {"csv"});
            return;
        }
        const std::string picture = fmt::format("<div role=\"img\" aria-label=\"{}\">{}</div>\n",
                                                EscapeHtml(figure.title),
                                                InlineSvg(drawing->second));
        // The kinds up to Stack have numbers along x, against which values can be read off.
        figure.kind <= Figure::Kind::Stack ? WriteCurves(figure, picture) : Put("{}", picture);
        Close(figure, {"svg", "pdf", "csv"});
    }

    void WriteCurves(const Figure& figure, const std::string& picture)
    {
        const PlotFrame frame = FrameOf(figure);
        Put(R"(<div class="curves" tabindex="0">{}<i class="rule"></i><output></output>)"
            R"(<script type="application/json">{{"frame":{{"left":{},"right":{},"least":{},"most":{}}},"xLabel":{},"columns":[)",
            picture,
            frame.left,
            frame.right,
            frame.least,
            frame.most,
            JsonString(figure.x.label));
        const char* separator = "";
        for (const std::string& name : std::vector<std::string>{figure.x.column,
                                                                figure.y.column,
                                                                "low",
                                                                "high",
                                                                figure.series})
        {
            const Column* column = figure.data.Find(name);
            m_text += std::exchange(separator, ",");
            WriteJson(column != nullptr ? *column : Column());
        }
        Put("]}}</script></div>\n");
    }

    void Write(const FieldView& field)
    {
        Put("{}<script type=\"application/json\" id=\"field-data\">{{", FIELD_MARKUP);
        const char* separator = "";
        for (const auto& [name, table] : {std::pair{"nodes", &field.nodes},
                                          {"baseStations", &field.baseStations},
                                          {"bans", &field.bans},
                                          {"records", &field.records},
                                          {"reasons", &field.reasons},
                                          {"events", &field.events},
                                          {"span", &field.span}})
        {
            Put("{}\n\"{}\":[", std::exchange(separator, ","), name);
            for (const Column& column : table->columns)
            {
                Put("{}\n", &column == table->columns.data() ? "" : ",");
                WriteJson(column);
            }
            Put("]");
        }
        Put("}}</script>\n<script type=\"module\">{}</script>\n", FIELD_SCRIPT);
    }

    void WriteJson(const Column& column)
    {
        Put(R"({{"name":{},"unit":{},"description":{},"categories":[{}],"values":[)",
            JsonString(column.name),
            JsonString(column.unit),
            JsonString(column.description),
            fmt::join(Transformed(column.categories, JsonString), ","));
        const char* separator = "";
        for (const double value : column.values)
        {
            m_text += std::exchange(separator, ",");
            if (!std::isfinite(value))
            {
                m_text += "null";
            }
            else if (column.type == Column::Type::Real)
            {
                Put("{:.5g}", value);
            }
            else
            {
                Put("{}", value);
            }
        }
        Put("]}}");
    }

    const std::map<std::string, std::string>& m_drawings;
    const std::string& m_files;
    std::string m_text;
};

} // namespace

std::string
HtmlPage(const Document& document,
         const std::map<std::string, std::string>& drawings,
         const std::string& files)
{
    return HtmlWriter(drawings, files).Of(document);
}

} // namespace ns3::wsn::doc
