// SPDX-License-Identifier: GPL-2.0-or-later

// Draws the sensors of one round.

const BLUE = "#004488", RED = "#bb5566", GOLD = "#ddaa33", INK = "#111111", GREY = "#8a939e";
const MARGIN = { left: 44, right: 18, top: 44, bottom: 40 };

// ---- The marks, which differ in shape as well as in colour. Gold is kept for mistakes

function paint(pen, { fill, stroke, width = 1.5, dash = [] }, trace) {
  pen.beginPath();
  trace();
  if (fill) {
    pen.fillStyle = fill;
    pen.fill();
  }
  if (stroke) {
    Object.assign(pen, { strokeStyle: stroke, lineWidth: width });
    pen.setLineDash(dash);
    pen.stroke();
  }
}
const path = (pen, points, style) => paint(pen, style, () => {
  for (const point of points) pen.lineTo(...point);
});
const circle = (pen, x, y, r, style) => paint(pen, style, () => pen.arc(x, y, r, 0, 2 * Math.PI));
const square = (pen, x, y, r, style) => paint(pen, style, () => pen.rect(x - r, y - r, 2 * r, 2 * r));
const diamond = (pen, x, y, r, style) =>
  path(pen, [[x, y - r], [x + r, y], [x, y + r], [x - r, y], [x, y - r]], style);

function drawSensor(pen, sensor, x, y, unit) {
  const r = unit * (sensor.head && !sensor.dead ? 1.6 : 1);
  const width = Math.min(1.6, unit / 2);
  const halo = r + 1.5 * unit;
  if (sensor.verdict === "caught") circle(pen, x, y, halo, { stroke: INK, width });
  if (sensor.verdict === "misnamed") circle(pen, x, y, halo, { stroke: INK, width, dash: [2, 3] });
  if (sensor.verdict === "false alarm") circle(pen, x, y, halo, { fill: GOLD, stroke: INK, width });
  if (sensor.verdict === "missed") square(pen, x, y, halo, { fill: GOLD });
  if (sensor.dead) {
    path(pen, [[x - r, y - r], [x + r, y + r]], { stroke: GREY, width });
    path(pen, [[x - r, y + r], [x + r, y - r]], { stroke: GREY, width });
  } else if (sensor.attack !== "none") {
    diamond(pen, x, y, 1.3 * r, { fill: sensor.attacks ? RED : "white", stroke: RED, width });
  } else {
    circle(pen, x, y, r, { fill: sensor.head ? BLUE : "#8fb3d9" });
  }
  if (sensor.isolated) path(pen, [[x - halo, y], [x + halo, y]], { stroke: INK, width: 1.5 * width });
}

/** Each entry's name, a sensor that shows it, and which sensors it counts. */
const honest = { attack: "none" };
const attacker = { attack: "any", attacks: true };
const judged = (verdict) => (sensor) => sensor.verdict === verdict;
const KEY = [
  [CLUSTERED ? "Honest member" : "Honest", honest, (s) => !s.dead && s.attack === "none" && !s.head],
  ...CLUSTERED ? [["Honest head", { ...honest, head: true }, (s) => !s.dead && s.attack === "none" && s.head]] : [],
  ["Dead", { ...honest, dead: true }, (s) => s.dead],
];
if (nodes.some((node) => node.attack !== "none")) {
  KEY.push(
    ["Attacking", attacker, (s) => s.attacks],
    ["Idle attacker", { attack: "any" }, (s) => !s.dead && s.attack !== "none" && !s.attacks]);
}
if (recorded("predicted").some((verdict) => verdict !== null)) {
  KEY.push(
    ["Caught", { ...attacker, verdict: "caught" }, judged("caught")],
    ["Misnamed", { ...attacker, verdict: "misnamed" }, judged("misnamed")],
    ["Missed", { ...attacker, verdict: "missed" }, judged("missed")],
    ["False alarm", { ...honest, verdict: "false alarm" }, judged("false alarm")]);
}
if (bans.length > 0) KEY.push(["Blacklisted", { attack: "any", isolated: true }, (s) => s.isolated]);

// ---- The map

function penOf(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

function extentOf(name) {
  const all = recorded(name).concat(nodes.map((node) => node[name]));
  const least = all.reduce((a, b) => Math.min(a, b));
  const most = all.reduce((a, b) => Math.max(a, b));
  return { middle: (least + most) / 2, span: most - least };
}
const extent = { x: extentOf("x_m"), y: extentOf("y_m") };
const longest = Math.max(extent.x.span, extent.y.span, 1);

/** Where the field lies on the canvas, in CSS pixels. */
function layOut({ clientWidth, clientHeight }) {
  const [spanX, spanY] = [extent.x, extent.y].map(({ span }) => Math.max(span, longest / 4) + longest / 12);
  const roomX = clientWidth - MARGIN.left - MARGIN.right;
  const roomY = clientHeight - MARGIN.top - MARGIN.bottom;
  const scale = Math.min(roomX / spanX, roomY / spanY);
  const x = (m) => MARGIN.left + roomX / 2 + (m - extent.x.middle) * scale;
  const y = (m) => MARGIN.top + roomY / 2 - (m - extent.y.middle) * scale;
  const xM = [extent.x.middle - spanX / 2, extent.x.middle + spanX / 2];
  const yM = [extent.y.middle - spanY / 2, extent.y.middle + spanY / 2];
  const unit = Math.max(1, Math.min(4.5, scale * Math.sqrt(spanX * spanY / nodes.length) / 10));
  return { x, y, xM, yM, unit, left: x(xM[0]), right: x(xM[1]), top: y(yM[1]), bottom: y(yM[0]) };
}

function drawAxes(pen, { x, y, xM, yM, left, right, top, bottom }) {
  const power = 10 ** Math.floor(Math.log10(longest / 5));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= longest / 6);
  const ticks = ([from, to]) => Array.from({ length: Math.floor(to / step) - Math.ceil(from / step) + 1 },
    (_, i) => Number(((Math.ceil(from / step) + i) * step).toPrecision(12)));
  paint(pen, { fill: "#f8fafc", stroke: "#dde3ea", width: 1 }, () => pen.rect(left, top, right - left, bottom - top));
  Object.assign(pen, { font: "12px Helvetica, Arial, sans-serif", fillStyle: "#566270", textAlign: "center" });
  for (const m of ticks(xM)) {
    path(pen, [[x(m), top], [x(m), bottom]], { stroke: "#e9edf2", width: 1 });
    pen.fillText(m, x(m), bottom + 16);
  }
  pen.fillText("x (m)", (left + right) / 2, bottom + 33);
  pen.textAlign = "right";
  for (const m of ticks(yM)) {
    path(pen, [[left, y(m)], [right, y(m)]], { stroke: "#e9edf2", width: 1 });
    pen.fillText(m, left - 6, y(m) + 4);
  }
  pen.fillText("y (m)", left - 6, top - 8);
}

/** One that lies far off is drawn at the map's edge, so that it does not shrink the field. */
function drawBaseStations(pen, view) {
  const r = Math.max(4, 2 * view.unit);
  for (const { x_m, y_m } of baseStations) {
    const x = Math.max(view.left - 8, Math.min(view.right + 8, view.x(x_m)));
    const y = Math.max(view.top - 12, Math.min(view.bottom + 8, view.y(y_m)));
    path(pen, [[x, y - r], [x + r, y + r], [x - r, y + r]], { fill: INK });
  }
  const [{ x_m, y_m }] = baseStations;
  const name = baseStations.length > 1 ? "▲ Base stations" : `Base station, at (${x_m}, ${y_m}) m`;
  Object.assign(pen, { fillStyle: INK, textAlign: "center" });
  pen.fillText(name, (view.left + view.right) / 2, view.top - 28);
}

/** The tree of a routed network, and the wormholes in it. Base stations follow the last sensor. */
function drawRoutes(pen, view, sensors, place) {
  const places = [...sensors, ...baseStations].map(place);
  const width = Math.min(1, view.unit / 2);
  for (const { node, record } of sensors) {
    const [[x, y], parent, farEnd] = [places[node], places[record?.parent_id], places[record?.tunnel_id]];
    if (parent) {
      const angle = Math.atan2(parent[1] - y, parent[0] - x);
      const tip = [(x + 2 * parent[0]) / 3, (y + 2 * parent[1]) / 3];
      const barb = (turn) => [tip[0] - 1.5 * view.unit * Math.cos(angle + turn), tip[1] - 1.5 * view.unit * Math.sin(angle + turn)];
      path(pen, [[x, y], parent], { stroke: GREY, width });
      path(pen, [barb(0.4), tip, barb(-0.4)], { fill: GREY });
    }
    if (farEnd && node < record.tunnel_id) {
      const bend = [(x + farEnd[0]) / 2 + (farEnd[1] - y) / 6, (y + farEnd[1]) / 2 - (farEnd[0] - x) / 6];
      paint(pen, { stroke: RED, width: 2 * width, dash: [2, 4] }, () => {
        pen.moveTo(x, y);
        pen.quadraticCurveTo(...bend, ...farEnd);
      });
    }
  }
}

export function drawMap(sensors, chosen) {
  const pen = penOf(part("map"));
  const view = layOut(part("map"));
  const place = (sensor) => [view.x(sensor.x_m), view.y(sensor.y_m)];
  drawAxes(pen, view);
  drawRoutes(pen, view, sensors, place);
  for (const sensor of sensors) {
    const head = sensors[sensor.record?.head_id];
    if (head) {
      const style = head.attacks ? { stroke: "#bb556688", dash: [4, 3] } : { stroke: "#6699cc77" };
      path(pen, [place(sensor), place(head)], { ...style, width: Math.min(1, view.unit / 2) });
    }
  }
  if (sensors[chosen]) circle(pen, ...place(sensors[chosen]), 4 * view.unit + 5, { fill: "#00448822", stroke: BLUE, width: 1 });
  for (const sensor of sensors) drawSensor(pen, sensor, ...place(sensor), view.unit);
  drawBaseStations(pen, view);
}

export function nearestTo(sensors, { offsetX, offsetY }) {
  const view = layOut(part("map"));
  const distance = (sensor) => Math.hypot(view.x(sensor.x_m) - offsetX, view.y(sensor.y_m) - offsetY);
  return sensors.reduce((a, b) => (distance(b) < distance(a) ? b : a)).node;
}
