// The opening grid: operators and features against backends.

const openKeys = new Set([0, DATA.keys.indexOf("dtype")]);
const CROWDED = 10;

// One comparison has a single column, so its statuses stand side by side.
function gridColumns(state) {
  const columns = chosenColumns(state);
  if (DATA.comparison && columns.length === 1) {
    const statuses = STATUSES.map((_, status) => status).filter((status) => isUsed(status) && (state.status ?? status) === status);
    return statuses.map((status) => ({ column: columns[0], status, name: STATUSES[status].label, remarks: [] }));
  }
  return columns.map((column) => ({ ...DATA.columns[column], column, status: state.status }));
}

function gridCell(state, changes, cases, { column, status }, crowded) {
  const counts = STATUSES.map(() => 0);
  for (const each of cases) {
    const found = statusOf(column, each.place);
    if (found >= 0 && (status ?? found) === found) counts[found] += 1;
  }
  const present = counts.flatMap((count, found) => (count ? [{ ...STATUSES[found], count }] : []));
  if (!present.length) return element("td", {}, "·");
  const sum = (...tones) => present.reduce((total, each) => total + each.count * tones.includes(each.tone), 0);
  const tone = ["fail", "known", "note", "pass", "skip"].find((each) => sum(each));
  const judged = sum("fail", "known", "note", "pass");
  const passed = sum("pass", "note");
  const share = crowded ? `${Math.floor((100 * passed) / judged)}%` : `${passed}/${judged}`;
  const text = status !== null ? counts[status] : judged ? share : "–";
  const bar = present.map((each) => element("span", { class: each.tone, style: `flex: ${each.count}` }));
  const explained = tone !== "pass" || TOPICS.some((topic) => topic.status === status);
  const attributes = {
    href: address(state, { ...changes, column, status, tab: explained ? "causes" : "cases" }),
    class: tone,
    title: present.map((each) => `${each.count} ${each.label}`).join(", "),
  };
  return element("td", {}, element("a", attributes, text, element("span", { class: "bar" }, bar)));
}

function gridView(state) {
  const cases = chosenCases(state);
  const columns = gridColumns(state);
  const crowded = columns.length > CROWDED && !DATA.comparison;
  const byOp = DATA.ops.map(() => []);
  const byFeature = DATA.features.map(() => []);
  for (const each of cases) {
    byOp[each.op].push(each);
    for (const feature of each.features) byFeature[feature].push(each);
  }
  const row = (name, changes, own) =>
    element("tr", {}, element("th", {}, link(state, changes, name)), columns.map((each) => gridCell(state, changes, own, each, crowded)));
  const section = (...title) => element("tr", {}, element("th", { class: "section", colspan: columns.length + 1 }, title));
  const named = (lists, nameOf) =>
    lists
      .flatMap((own, place) => (own.length ? [{ own, place, name: nameOf(place) }] : []))
      .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));

  const rows = [row("all", {}, cases), section("operator")];
  rows.push(named(byOp, (op) => DATA.ops[op]).map(({ own, place, name }) => row(name, { op: place }, own)));
  const features = named(byFeature, (feature) => DATA.features[feature][1]);
  for (const [key, title] of DATA.keys.entries()) {
    const values = features.filter(({ place }) => DATA.features[place][0] === key);
    if (!values.length) continue;
    const onclick = (event) => {
      event.preventDefault();
      if (!openKeys.delete(key)) openKeys.add(key);
      draw();
    };
    rows.push(section(element("a", { href: "#", onclick }, `${openKeys.has(key) ? "▾" : "▸"} ${title}`)));
    if (openKeys.has(key)) rows.push(values.map(({ own, place, name }) => row(name, { feature: place }, own)));
  }
  const heads = columns.map(({ name, remarks }) =>
    element("th", { title: remarks.join("\n") || null }, name.split(/(?=@)/).map((part) => [part, element("wbr")]), remarks.length ? "\u00a0†" : ""),
  );
  const counted = columns.every((each) => each.status === null) ? "A cell gives the cases that pass, of those judged. " : "";
  const marked = columns.some((each) => each.remarks.length) ? "† has a note under Backends, below." : "";
  return [
    element("div", {}, legend(), element("span", { class: "faint" }, counted, "Click a cell for its causes. ", marked)),
    element(
      "table",
      { id: "grid", class: crowded ? "crowded" : null },
      element("thead", {}, element("tr", {}, element("th"), heads)),
      element("tbody", {}, rows),
    ),
  ];
}
