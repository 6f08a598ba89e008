// SPDX-License-Identifier: GPL-2.0-or-later

// Tells what happened over all rounds: to one sensor, and to the whole field.

const LANE_PX = 15;
const LABEL_PX = 84;
const REACH_PX = 12;
const MOST_LISTED = 100;
const MOST_LISTED_AS_HEAD = 12;

/** Each lane is a name and its spans, and each span its first and last round, its colour, and any events in it. */
export function drawLanes(canvas, lanes, round) {
  canvas.style.height = `${LANE_PX * lanes.length + 16}px`;
  canvas.setAttribute("aria-label", `Rounds 1 to ${rounds}: ${lanes.map(([name]) => name).join(", ")}`);
  const pen = penOf(canvas);
  const step = (canvas.clientWidth - LABEL_PX) / rounds;
  const x = (at) => LABEL_PX + (at - 1) * step;
  pen.font = "11px Helvetica, Arial, sans-serif";
  lanes.forEach(([name, spans], lane) => {
    for (const [first, last, colour] of [[1, rounds, "#eef2f6"], ...spans]) {
      pen.fillStyle = colour;
      pen.fillRect(x(first), lane * LANE_PX, Math.max(2, (Math.min(last, rounds) - first + 1) * step), LANE_PX - 3);
    }
    pen.fillStyle = INK;
    pen.fillText(name, 0, lane * LANE_PX + 10);
  });
  const bottom = LANE_PX * lanes.length;
  path(pen, [[x(round + 0.5), 0], [x(round + 0.5), bottom]], { stroke: INK, width: 1 });
  pen.fillStyle = "#566270";
  pen.fillText("Round 1", LABEL_PX, bottom + 11);
  pen.textAlign = "right";
  pen.fillText(rounds, canvas.clientWidth, bottom + 11);
}

/**
 * Where a click leads from the round `now`. A mark may be thinner than a finger, so one within reach gives its own round and node.
 * A lane's name leads to its next mark.
 */
export function pointedAt(lanes, now, { offsetX, offsetY, target }) {
  const step = (target.clientWidth - LABEL_PX) / rounds;
  const under = Math.max(1, Math.min(rounds, Math.ceil((offsetX - LABEL_PX) / step)));
  const distance = ({ round }) => Math.abs(round - under) * step;
  const marks = (lanes[Math.floor(offsetY / LANE_PX)]?.[1] ?? [])
    .flatMap(([first, last, , some]) => some ?? [{ round: Math.min(rounds, last, Math.max(first, under)) }]);
  if (offsetX < LABEL_PX - REACH_PX) return marks.find(({ round }) => round > now) ?? marks[0] ?? {};
  return marks.filter((mark) => distance(mark) <= REACH_PX).sort((a, b) => distance(a) - distance(b))[0] ?? { round: under };
}

/** Rounds that follow each other are one span. */
function spansOf(some, colour) {
  const spans = [];
  for (const { round, node } of [...some].sort((a, b) => a.round - b.round)) {
    if (spans.at(-1)?.[1] >= round - 1) spans.at(-1)[1] = round;
    else spans.push([round, round, colour, []]);
    spans.at(-1)[3].push({ round, node });
  }
  return spans;
}
const having = (some, ...verdicts) => some.filter(({ verdict }) => verdicts.includes(verdict));
const eventsAt = (column, rows) =>
  rows.map((row) => ({ round: row[column], node: row.node })).filter(({ round }) => round >= 1 && round <= rounds);
const banSpans = (some) => some.map((ban) => [ban.first_round, ban.last_round, INK]);
const withSpans = (lanes) => lanes.filter(([, spans]) => spans.length > 0);
const WARM_UP_LANE = ["Warm-up", firstJudged > 1 ? [[1, firstJudged - 1, GREY]] : []];

export const FIELD_LANES = withSpans([
  WARM_UP_LANE,
  ["Missed", spansOf(having(events, "missed"), GOLD)],
  ["False alarms", spansOf(having(events, "false alarm"), GOLD)],
  ["Misnamed", spansOf(having(events, "misnamed"), GREY)],
  ["New bans", spansOf(eventsAt("first_round", bans), INK)],
  ["Deaths", spansOf(eventsAt("death_round", nodes), GREY)],
]);

/** Those that any sensor has are shown for each, so that an empty one says "never". */
function lanesOf(node) {
  const own = events.filter((event) => event.node === node);
  const death = nodes[node].death_round;
  const judged = firstJudged !== null;
  return [
    WARM_UP_LANE,
    ["Head", spansOf(own.filter((event) => event.is_head === 1), BLUE), CLUSTERED],
    ["Attacking", spansOf(own.filter((event) => event.label !== "normal"), RED), nodes[node].attack !== "none"],
    ["Not judged", spansOf(own.filter((event) => judged && event.label !== "normal" && event.round < firstJudged), GREY)],
    ["Caught", spansOf(having(own, "caught"), INK), judged && nodes[node].attack !== "none"],
    ["Misnamed", spansOf(having(own, "misnamed"), GREY)],
    ["Missed", spansOf(having(own, "missed"), GOLD), judged && nodes[node].attack !== "none"],
    ["False alarm", spansOf(having(own, "false alarm"), GOLD), judged],
    ["Blacklisted", banSpans(bans.filter((ban) => ban.node === node)), bans.length > 0],
    ["Dead", death > 0 ? [[death, rounds, GREY]] : []],
  ].filter(([, spans, always]) => always || spans.length > 0);
}

/** The same as the strip, in words, with a link to each round. */
export function listLanes(node, linkTo) {
  return lanesOf(node).map(([name, spans]) => {
    const limit = name === "Head" ? MOST_LISTED_AS_HEAD : MOST_LISTED;
    const most = spans.length === limit + 1 ? spans.length : limit; // "and 1 more" would save no room
    const links = spans.slice(0, most).flatMap(([first, last], i) => [
      i > 0 ? ", " : "",
      linkTo(first === last ? `${first}` : `${first}–${Math.min(last, rounds)}`, node, Math.min(first, rounds)),
    ]);
    const item = element("li", `${name}: ${spans.length > 0 ? "round " : whole ? "never" : "not in the rounds that were kept"}`);
    item.append(...links, spans.length > most ? `, and ${spans.length - most} more` : "");
    return item;
  });
}

export function describe({ attack, attacks, dead, death_round, head, isolated, record }) {
  const who = attack === "none" ? "Honest." : `An attacker (${attack})${attacks ? ", attacking" : dead ? "" : ", idle"}.`;
  const role = head ? "A cluster head." : !record || !CLUSTERED ? "" : record.head_id < 0 ? "It has no head." : `A member of node ${record.head_id}'s cluster.`;
  const hop = record?.parent_id;
  const route = hop === undefined ? "" : hop < 0 ? "It has no route." : `Its next hop is ${hop < nodes.length ? `node ${hop}` : "a base station"}.`;
  return [who, role, route, isolated ? "Blacklisted." : "", dead ? `It died in round ${death_round}.` : ""].join(" ");
}

export function explain({ node, label, predicted, verdict, attack_probability: chance }, round) {
  const opening = {
    "cleared": "Rightly judged normal.",
    "missed": `Missed: it carried out a ${label} attack, and was judged normal.`,
    "caught": "Caught.",
    "misnamed": `Misnamed: its attack was ${label}.`,
    "false alarm": "False alarm.",
  }[verdict];
  const reason = reasons.findLast((one) => one.node === node && one.round <= round);
  if (predicted !== "normal" && reason?.round === round) return `${opening} ${reason.sentence}`;
  return [
    opening,
    predicted === "normal" ? "" : `It was flagged as ${predicted}.`,
    chance == null ? "" : `The model put the chance of an attack at ${Math.round(100 * chance)}%${predicted === "normal" && chance > 0.5 ? ", but found no single attack likelier than normal" : ""}.`,
    predicted === "normal" ? ""
      : reason ? `No reasons were kept for this round. Those of round ${reason.round} are: ${reason.sentence}`
      : "No reasons were kept for this node.",
  ].join(" ");
}
