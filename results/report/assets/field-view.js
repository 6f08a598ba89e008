// SPDX-License-Identifier: GPL-2.0-or-later

// The controls. All that is shown follows from one round and one node, which the link keeps.

const FRAME_MS = 350;
const slider = part("slider");
const shown = { round: frames[0].round, node: 0 };
let sensors = [];
let timer = null;

const counts = KEY.map(([name, sensor]) => {
  const [item, icon, count] = [element("li"), element("canvas"), element("b")];
  item.append(icon, name, count);
  part("key").append(item);
  drawSensor(penOf(icon), sensor, 14, 14, 4.2);
  return count;
});

const counters = data.records.filter((column) => column.description).map((column) => {
  const [line, summary, value] = [element("details"), element("summary"), element("span")];
  summary.append(element("span", column.name), value);
  line.append(summary, element("p", column.description));
  part("record").append(line);
  return { ...column, value };
});

const hashOf = (node, round) => `#round=${round}&node=${node}`;

/** A frame in a notebook has no history of its own, and some browsers limit how often it changes. */
function remember(how, address = hashOf(shown.node, shown.round)) {
  try {
    if (nodes[shown.node]) history[how](shown, "", address);
  } catch {
    // The page works without.
  }
}

/** On a wide screen, its scroll margins take in the controls too. */
const scrollToStory = () => part("story").scrollIntoView({ block: "nearest" });

/** Back returns from there, even to a view that the address did not name. */
function jumpTo(place) {
  remember("replaceState", location.href);
  Object.assign(shown, place);
  remember("pushState"); // while the page still has the height at which the reader left it
  show();
  scrollToStory();
}

function linkTo(text, node, round) {
  const link = element("a", text, { href: hashOf(node, round) });
  link.addEventListener("click", (event) => {
    event.preventDefault();
    jumpTo({ node, round });
  });
  return link;
}

function showNode() {
  const sensor = sensors[shown.node];
  part("record").hidden = !sensor?.record;
  part("strip").hidden = !sensor;
  if (!sensor) {
    part("story").replaceChildren(element("p", `There is no such node. The sensors are numbered from 0 to ${nodes.length - 1}.`));
    part("rounds").replaceChildren();
    return;
  }
  const warmUp = firstJudged > shown.round ? "The detector is still in its warm-up, and judges nothing." : "";
  part("story").replaceChildren(
    element("p", `${describe(sensor)} ${warmUp}`),
    sensor.verdict ? element("p", explain(sensor, shown.round), { className: "verdict" }) : "",
    frameNear(shown.round).round === shown.round ? "" : element("p", "For this round's clusters and the sensor's full list of counters, see records.h5."));
  drawLanes(part("strip"), lanesOf(shown.node), shown.round);
  part("rounds").replaceChildren(...listLanes(shown.node, linkTo));
  for (const { name, unit, value } of counters) value.textContent = `${sensor.record?.[name] ?? "–"} ${unit}`;
}

function show(changes = {}) {
  Object.assign(shown, changes);
  sensors = sensorsIn(shown.round);
  slider.value = shown.round;
  if (sensors[shown.node] && part("node").valueAsNumber !== shown.node) part("node").value = shown.node;
  part("round").textContent = `Round ${shown.round}`;
  part("when").textContent = `in round ${shown.round}`;
  KEY.forEach(([, , counted], i) => { counts[i].textContent = sensors.filter(counted).length; });
  part("marks").hidden = FIELD_LANES.length === 0;
  drawLanes(part("marks"), FIELD_LANES, shown.round);
  drawMap(sensors, shown.node);
  showNode();
}

function choose(changes) {
  show(changes);
  remember("replaceState");
}

function play(on) {
  clearInterval(timer);
  part("play").textContent = on ? "Pause" : "Play";
  timer = !on ? null : setInterval(() => {
    const next = frames.find((frame) => frame.round > shown.round) ?? frames[0];
    choose({ round: next.round });
    if (next === frames.at(-1)) play(false);
  }, FRAME_MS);
}

/** After Back or a reload, the browser itself returns to the reader's place on the page. */
function followLink() {
  const given = new URLSearchParams(history.state ?? location.hash.slice(1));
  const node = Number(given.get("node") ?? shown.node);
  const round = Number(given.get("round") ?? (nodes[node] ? roundOfNote(node) : 0));
  const fits = (given.has("node") || given.has("round")) && node in nodes && Number.isInteger(round) && round >= 1 && round <= rounds;
  show(fits ? { round, node } : {});
  if (fits && !history.state) scrollToStory();
}

Object.assign(slider, { min: 1, max: rounds });
part("node").max = nodes.length - 1;
// It stops at the rounds whose counters were kept. An arrow key moves it by one, and so to the next of those.
slider.addEventListener("input", () => {
  const step = slider.valueAsNumber - shown.round;
  const next = step === 1 ? frames.find(({ round }) => round > shown.round)
    : step === -1 ? frames.findLast(({ round }) => round < shown.round) : null;
  choose({ round: (next ?? frameNear(slider.valueAsNumber)).round });
});
part("play").addEventListener("click", () => play(timer === null));
part("map").addEventListener("click", (event) => choose({ node: nearestTo(sensors, event) }));
part("node").addEventListener("focus", ({ target }) => target.select());
part("node").addEventListener("input", ({ target }) => choose({ node: target.valueAsNumber }));
part("marks").addEventListener("click", (event) => jumpTo(pointedAt(FIELD_LANES, shown.round, event)));
part("strip").addEventListener("click", (event) => jumpTo(pointedAt(lanesOf(shown.node), shown.round, event)));
addEventListener("resize", () => show());
addEventListener("popstate", followLink);

/** A sensor's first verdict of note, or else its first attack, or its death. */
function roundOfNote(node) {
  const own = events.filter((event) => event.node === node);
  const event = having(own, "missed", "false alarm", "caught", "misnamed")[0] ?? own.find((one) => one.label !== "normal");
  return event?.round ?? (nodes[node].death_round || frames[0].round);
}

for (const table of document.querySelectorAll("#sensors table, #mistakes table")) {
  const headings = [...table.tHead.rows[0].cells].map((one) => one.textContent);
  for (const { cells } of table.tBodies[0].rows) {
    const number = (heading) => Number(cells[headings.indexOf(heading)]?.textContent.replaceAll(",", ""));
    const [cell, node] = [cells[headings.indexOf("Node")], number("Node")];
    cell.replaceChildren(linkTo(cell.textContent, node, number("Round") || roundOfNote(node)));
  }
}

// Without a link, it opens on the first node that was flagged, so that there is something to see.
const first = reasons.find(({ round }) => frameNear(round).round === round);
Object.assign(shown, first ? { round: first.round, node: first.node } : {});
followLink();
