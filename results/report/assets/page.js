// SPDX-License-Identifier: GPL-2.0-or-later

// Sorts the tables, and reads values off the curves.

/** Numbers go by their value, before any text; a missing value goes last either way. */
function compareCells(a, b, direction) {
  const [x, y] = [a, b].map((text) => Number.parseFloat(text.replace(/^at least |,/g, "")));
  if (a === "–" || b === "–") return (a === "–") - (b === "–");
  if (Number.isNaN(x) !== Number.isNaN(y)) return Number.isNaN(x) ? 1 : -1;
  return direction * (x - y || a.localeCompare(b, "en", { numeric: true }));
}

for (const heading of document.querySelectorAll("th")) {
  const body = heading.closest("table").tBodies[0];
  if (body.rows.length < 2) continue;
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  heading.append(button);
  button.addEventListener("click", () => {
    const direction = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of heading.parentElement.cells) other.ariaSort = null;
    heading.ariaSort = direction > 0 ? "ascending" : "descending";
    const text = (row) => row.cells[heading.cellIndex].textContent;
    body.append(...[...body.rows].sort((a, b) => compareCells(text(a), text(b), direction)));
  });
}

for (const holder of document.querySelectorAll(".curves")) {
  const { frame, xLabel, columns } = JSON.parse(holder.querySelector("script").textContent);
  const [xs, ys, lows, highs, names] = columns;
  const stops = [...new Set(xs.values)].filter((x) => x !== null).sort((a, b) => a - b);
  const [svg, rule, readout] = ["svg", ".rule", "output"].map((one) => holder.querySelector(one));
  const series = new Map();
  xs.values.forEach((x, row) => {
    const name = names.categories[names.values[row]] ?? "";
    if (!series.has(name)) series.set(name, []);
    if (x !== null && ys.values[row] !== null) series.get(name).push(row);
  });
  const nearest = (items, xOf, x) => items.reduce((a, b) => (Math.abs(xOf(b) - x) < Math.abs(xOf(a) - x) ? b : a));
  let stop = 0;

  const show = (place) => {
    stop = Math.max(0, Math.min(stops.length - 1, place));
    const x = stops[stop];
    const lines = [`${xLabel}: ${x}`];
    for (const [name, rows] of series) {
      const own = rows.map((row) => xs.values[row]);
      if (x < Math.min(...own) || x > Math.max(...own)) continue;
      // Where the curve runs straight up or down, the end of that stretch which faces the pointer.
      const near = nearest(own, (one) => one, x);
      const row = rows[x < near ? own.indexOf(near) : own.lastIndexOf(near)];
      const interval = lows.values[row] == null ? "" : ` (${lows.values[row]} to ${highs.values[row]})`;
      const elsewhere = xs.values[row] === x ? "" : ` at ${xs.values[row]}`;
      lines.push(`${name ? `${name}: ` : ""}${ys.values[row]}${interval}${elsewhere}`);
    }
    readout.textContent = lines.join("\n");
    const share = frame.left + (frame.right - frame.left) * (x - frame.least) / (frame.most - frame.least);
    rule.style.left = `${100 * share}%`;
    readout.className = share > 0.5 ? "left" : "right";
  };
  const point = ({ clientX }) => {
    const box = svg.getBoundingClientRect();
    const share = ((clientX - box.left) / box.width - frame.left) / (frame.right - frame.left);
    show(stops.indexOf(nearest(stops, (x) => x, frame.least + share * (frame.most - frame.least))));
  };
  if (stops.length === 0) continue;
  holder.addEventListener("pointermove", point);
  holder.addEventListener("pointerdown", point);
  holder.addEventListener("focus", () => show(stop));
  holder.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) {
      event.preventDefault();
      show(stop + step);
    }
  });
}
