// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_PAGE_STYLE_H
#define WSN_REPORT_PAGE_STYLE_H

namespace ns3::wsn::report
{

inline constexpr const char* PAGE_STYLE = R"css(
:root {
  --ink: #17202b;
  --muted: #566270;
  --line: #dde3ea;
  --ground: #f3f6f9;
  --blue: #004488;
  --gold: #ddaa33;
  --gutter: max(14px, 2.5%, calc((100% - 1280px) / 2));
  color-scheme: only light;
}
* { box-sizing: border-box; }
body {
  margin: 0;
  background: var(--ground);
  color: var(--ink);
  font: 15px/1.5 -apple-system, "Segoe UI", Helvetica, Arial, sans-serif;
  font-variant-numeric: tabular-nums;
  overflow-wrap: break-word;
}
a { color: var(--blue); }

/* The answer */
header { padding: 26px var(--gutter) 28px; background: #0b2545; color: white; }
h1 { margin: 0; color: #c5d6ea; font-size: 15px; font-weight: 400; }
h1 span { margin-right: 8px; color: var(--gold); font-weight: 700; }
.answer { max-width: 46em; margin: 10px 0 22px; font-size: clamp(19px, 2.2vw, 26px); line-height: 1.3; }
header dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(160px, 1fr)); gap: 16px; margin: 0; }
header dl div {
  display: flex;
  flex-direction: column-reverse;
  justify-content: start;
  padding-left: 12px;
  border-left: 3px solid #3f6796;
}
header dt { color: #c5d6ea; font-size: 13px; line-height: 1.3; }
header dd { margin: 0; font-size: clamp(21px, 2.4vw, 29px); font-weight: 700; line-height: 1.25; }
nav {
  position: sticky;
  z-index: 1;
  top: 0;
  display: flex;
  gap: 24px;
  padding: 10px var(--gutter);
  overflow-x: auto;
  border-bottom: 1px solid var(--line);
  background: white;
  font-size: 14px;
  white-space: nowrap;
}
nav a { text-decoration: none; }
nav a:hover { text-decoration: underline; }

/* Sections, in which cards fill each row */
main { padding: 0 var(--gutter) 48px; }
section { display: flex; flex-wrap: wrap; gap: 14px; padding-top: 26px; scroll-margin-top: 36px; }
section > :is(h2, p, ul) { width: 100%; margin: 0; }
section > p { margin-top: -8px; padding-right: max(0px, 100% - 62em); color: var(--muted); }
h2 { font-size: 21px; }
h3 { margin: 0 0 8px; font-size: 15px; }
figure {
  display: flex;
  flex-direction: column;
  min-width: 0;
  margin: 0;
  padding: 14px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: white;
  break-inside: avoid;
}
figcaption { margin-top: auto; padding-top: 8px; color: var(--muted); font-size: 13px; }
.files { float: right; font-size: 11px; line-height: 20px; text-transform: uppercase; }
.files a { margin-left: 9px; }
.plot { flex: 1 1 350px; }
.plot svg { display: block; width: 100%; max-width: 470px; margin: auto; }
.plot text, .plot tspan { font-family: Helvetica, Arial, sans-serif; }
.undrawn { padding: 40px 12px; background: var(--ground); color: var(--muted); text-align: center; }
.grid { flex: 1 1 auto; max-width: 100%; }
/* The table alone sets its card's width. */
.grid > :not(.scroll) { width: 0; min-width: 100%; }
/* A shadow at the right tells of more columns, until the white that scrolls with them covers it. */
.scroll {
  min-width: min(320px, 80vw);
  max-height: 480px;
  overflow: auto;
  background:
    linear-gradient(white, white) right / 14px 100% no-repeat local,
    linear-gradient(to left, #0003, transparent) right / 12px 100% no-repeat;
}
table { width: 100%; border-collapse: collapse; font-size: 14px; }
th, td { padding: 5px 9px; text-align: right; }
th { position: sticky; top: 0; background: var(--ground); color: var(--muted); font-size: 12px; line-height: 1.25; }
td { border-bottom: 1px solid var(--line); white-space: nowrap; }
tr:last-child td { border-bottom: 0; }
.text { text-align: left; }
.listing { flex: 1 1 460px; }
pre {
  max-height: 360px;
  margin: 0;
  padding: 12px;
  overflow: auto;
  background: var(--ground);
  font: 13px/1.45 ui-monospace, Menlo, Consolas, monospace;
  white-space: pre-wrap;
}

/* The field */
#field { display: grid; grid-template-columns: 190px minmax(0, 1fr) 400px; gap: 12px 20px; width: 100%; }
#field .controls { display: flex; grid-column: 1 / -1; gap: 14px; align-items: center; }
#field button {
  min-width: 76px;
  padding: 7px 0;
  border: 0;
  border-radius: 6px;
  background: var(--blue);
  color: white;
  font: inherit;
  cursor: pointer;
}
#field-slider { flex: 1; min-width: 0; accent-color: var(--blue); }
#field-round { min-width: 6em; font-weight: 700; text-align: right; white-space: nowrap; }
#field-map { width: 100%; max-height: 570px; aspect-ratio: 1; cursor: pointer; }
#field-key { margin: 0; padding: 0; font-size: 13px; list-style: none; }
#field-key li { display: flex; gap: 6px; align-items: center; }
#field-key canvas { flex: none; width: 28px; height: 28px; }
#field-key b { margin-left: auto; }
#field-node { width: 6em; margin-left: 6px; padding: 2px 6px; border: 1px solid var(--line); border-radius: 4px; font: inherit; }
#field-story p { margin: 0 0 8px; font-size: 14px; }
#field-story .verdict { padding: 8px 10px; border-left: 3px solid var(--gold); background: #fdf8ea; }
#field-record { margin: 0; columns: 160px; column-gap: 14px; font-size: 12px; }
#field-record div { display: flex; justify-content: space-between; padding: 2px 0; border-top: 1px solid var(--line); break-inside: avoid; }
#field-record dt { color: var(--muted); }
#field-record dd { margin: 0; white-space: nowrap; }

@media (min-width: 760px) {
  .plot { max-width: calc(50% - 7px); }
}
@media (max-width: 1050px) {
  #field { grid-template-columns: minmax(0, 1fr); }
  #field-map { order: 1; }
  #field-key { display: grid; grid-template-columns: repeat(auto-fill, minmax(150px, 1fr)); order: 2; column-gap: 16px; }
  #field aside { order: 3; }
}
@media (max-width: 520px) {
  table { font-size: 13px; }
  th, td { padding: 5px; }
}
@media print {
  nav, .files, #field button { display: none; }
  header { print-color-adjust: exact; }
  .scroll, pre { max-height: none; }
}
)css";

} // namespace ns3::wsn::report

#endif // WSN_REPORT_PAGE_STYLE_H
