// The times of `diff --time`: each call's ratio with its interval, against the limit.

const SPEEDS = {
  slower: { ...STATUSES.find(({ label }) => label === `${DATA.timed?.b} is slower`), meaning: "above the limit, beyond the noise" },
  unclear: { colour: "known-0", mark: "?", meaning: "the noise hides whether it is above the limit" },
  "no slower": { colour: "note-0", mark: "●", meaning: "its interval is within the limit" },
  faster: { colour: "pass-0", mark: "▼", meaning: "its interval is below 1 / limit" },
};

function duration(seconds) {
  const [unit, size] = [["µs", 1e-6], ["ms", 1e-3]].find(([, size]) => seconds < 999.5 * size) ?? ["s", 1];
  return `${+(seconds / size).toPrecision(3)} ${unit}`;
}

function timingPlot(state, timings) {
  if (!timings.length) return null;
  const { a, b, limit } = DATA.timed;
  const ends = timings.flatMap((each) => each.interval).map(Math.log2);
  const low = ends.reduce((least, each) => Math.min(least, each), -0.5) - 0.1;
  const high = ends.reduce((most, each) => Math.max(most, each), Math.log2(limit) + 0.4) + 0.1;
  const x = (ratio) => (100 * (Math.log2(ratio) - low)) / (high - low);
  const at = (ratio, name, ...children) => element("span", { class: name, style: `left: ${x(ratio)}%` }, children);
  const step = Math.ceil((high - low) / 6);
  const ticks = range(Math.ceil(high - low) + 1).map((k) => Math.ceil(low) + k).filter((power) => power < high && power % step === 0);
  const symbol = (verdict) => element("span", { class: `mark ${SPEEDS[verdict].colour}` }, SPEEDS[verdict].mark);
  const row = ({ at: place, direction, verdict, ratio, interval: [from, to], seconds, shapes }) => {
    const whisker = element("span", { class: "interval", style: `left: ${x(from)}%; width: ${x(to) - x(from)}%` });
    const sizes = shapes.map((each) => each.join("×") || "scalar").join(" ");
    return [
      element("div", {}, caseLink(state, place), element("small", {}, `${direction} at ${sizes}: ${duration(seconds[1])} against ${duration(seconds[0])}`)),
      element("div", { class: `track ${SPEEDS[verdict].colour}`, "aria-hidden": true }, at(1, "even"), at(limit, "limit"), whisker, at(ratio, "ratio")),
      element("div", {}, element("span", { class: "badge" }, symbol(verdict), verdict), element("small", {}, `${ratio.toFixed(2)} (${from.toFixed(2)} to ${to.toFixed(2)})`)),
    ];
  };
  const scale = [ticks.map((power) => at(2 ** power, "tick", power < 0 ? `1/${2 ** -power}` : `${2 ** power}`)), at(limit, "tick named", `limit ${limit}`)];
  const byVerdict = grouped(timings, (each) => each.verdict);
  const used = Object.keys(SPEEDS).filter((verdict) => byVerdict.has(verdict));
  return [
    element("h2", {}, `The time on ${b}, over the time on ${a}`),
    faint("A dot is a call's ratio, and its line the 95% interval. The scale is logarithmic."),
    element("div", { class: "legend" }, used.map((each) => element("span", {}, symbol(each), `${counted(byVerdict.get(each).length, "call")} ${each}: ${SPEEDS[each].meaning}`))),
    element("div", { class: "scale" }, element("div", { class: "track" }, scale)),
    pagedList("timings", [...timings].sort((one, other) => other.ratio - one.ratio), row),
  ];
}

function timingView(state, { marks, what }) {
  const timings = DATA.timings.filter((each) => marks[each.column][each.at] >= 0 && (what === "cases" || each.direction === "gradient"));
  if (!timings.length) return nothing(state, "No timed call");
  const untimed = timings.filter((each) => !each.ratio);
  const row = ({ at, direction, verdict, reason }) => [caseLink(state, at), element("div", { class: "faint" }, `${direction}, ${verdict}: ${reason}`)];
  return [
    timingPlot(state, timings.filter((each) => each.ratio)),
    untimed.length > 0 && [element("h2", {}, `${counted(untimed.length, "call")} without a time`), pagedList("points", untimed, row, 20)],
  ];
}
