// SPDX-License-Identifier: GPL-2.0-or-later

// The four field-*.js files are one script; `export` marks what only the later ones use.
// This one reads the element `field-data`, whose texts may be a user's, and reach the page by
// textContent alone.

const part = (name) => document.getElementById(`field-${name}`);
export const element = (tag, textContent = "", more = {}) =>
  Object.assign(document.createElement(tag), { textContent }, more);

const data = JSON.parse(part("data").textContent);
const cell = ({ categories, values }, row) =>
  categories.length > 0 ? categories[values[row]] ?? null : values[row];
const rowOf = (table, row) => Object.fromEntries(table.map((one) => [one.name, cell(one, row)]));
const rowsOf = (table) => table[0].values.map((_, row) => rowOf(table, row));
const recorded = (name) => data.records.find((column) => column.name === name).values;

const nodes = rowsOf(data.nodes);
export const baseStations = rowsOf(data.baseStations);
const bans = rowsOf(data.bans);
export const reasons = rowsOf(data.reasons);
export const [{ rounds, first_judged: firstJudged, last_judged: lastJudged, whole }] = rowsOf(data.span);

/** The rounds whose records were kept. */
const frames = [];
recorded("round").forEach((round, row) => {
  if (frames.at(-1)?.round !== round) frames.push({ round, rows: [] });
  frames.at(-1).rows.push(row);
});
const frameNear = (round) => frames.reduce((a, b) => (Math.abs(b.round - round) < Math.abs(a.round - round) ? b : a));

/** Each round in which a sensor was head, attacked or was flagged, whether its record was kept or not. */
const events = rowsOf(data.events);
export const CLUSTERED = events.some((event) => event.is_head === 1);

/** Each sensor as it was in a round. It has a record if it lived, and that round was kept. */
export function sensorsIn(round) {
  const judged = firstJudged !== null && firstJudged <= round && round <= lastJudged;
  const sensors = nodes.map((node) => {
    const gone = node.death_round > 0 && node.death_round < round;
    const verdict = judged && !gone ? "cleared" : null;
    return { ...node, dead: gone || node.death_round === round, label: "normal", predicted: "normal", verdict };
  });
  const frame = frameNear(round);
  for (const row of frame.rows) {
    const record = rowOf(data.records, row);
    const { x_m, y_m, attack_probability } = record;
    const kept = { record, attack_probability, head: record.is_head === 1, attacks: record.label !== "normal" };
    Object.assign(sensors[record.node], { x_m, y_m }, frame.round === round ? kept : {});
  }
  for (const event of events.filter((one) => one.round === round)) {
    const head = sensors[event.node].head || event.is_head === 1;
    Object.assign(sensors[event.node], event, { head, attacks: event.label !== "normal" });
  }
  for (const ban of bans) {
    if (ban.first_round <= round && round <= ban.last_round) sensors[ban.node].isolated = true;
  }
  return sensors;
}
