// The opening grid: families that fold open to operators, or a parameter's values, against backends.

const FEW_OPERATORS = 24;
const roomyColumns = () => (innerWidth > 720 ? 4 : 2); // with more, a cell gives only its worst count

// A group of cases, with how many have each status in each column.
function gridRow(name, filter, cases, { columns, marks }) {
  const counts = columns.map((column) => {
    const found = STATUSES.map(() => 0);
    for (const { at } of cases) if (marks[column][at] >= 0) found[marks[column][at]] += 1;
    return found;
  });
  const sums = STATUSES.map((_, status) => total(counts.map((each) => each[status])));
  const ofTone = (tone) => total(sums.filter((_, status) => STATUSES[status].tone === tone));
  return { name, filter, cases, counts, sums, harm: ["fail", "known", "note", "skip"].map(ofTone) };
}

function worstFirst(rows) {
  return rows.sort((a, b) => b.harm.map((count, k) => count - a.harm[k]).find(Boolean) ?? natural(a.name, b.name));
}

function gridRows(state, chosen) {
  const rows = (cases, keyOf, filterOf) =>
    worstFirst([...grouped(cases, keyOf)].map(([name, own]) => gridRow(name, filterOf(name, own), own, chosen)));
  if (DATA.keys.includes(state.by)) {
    const valueOf = (each) => FEATURES[each.features.find((k) => DATA.features[k][0] === state.by)];
    return rows(chosen.cases.filter(valueOf), valueOf, (name) => ({ where: [...new Set([...state.where, name])] }));
  }
  // A row narrows the choice, so operators that were typed or picked must not add to it.
  const q = state.q.split(/\s+/).filter((word) => !OPS.some((op) => [op.name, op.family].some((name) => name.toLowerCase() === word.toLowerCase())));
  const only = (filter) => ({ family: [], op: [], q: q.join(" "), ...filter });
  const operators = (cases) => rows(cases, (each) => each.op.name, (name) => only({ op: [name] }));
  if (state.by === "operator") return operators(chosen.cases);
  const families = rows(chosen.cases, (each) => each.op.family, (name, own) => {
    const op = [...new Set(own.map((each) => each.op.name))];
    return only(op.length === FAMILIES.get(name).length ? { family: [name] } : { op });
  });
  // A few operators are open from the start, and then the address lists the families that are shut.
  const few = new Set(chosen.cases.map((each) => each.op)).size <= FEW_OPERATORS;
  return families.flatMap((family) => {
    if (isLone(family.name, FAMILIES.get(family.name))) return [family];
    const open = state.open.includes(family.name) || (few && !state.open.includes(`-${family.name}`));
    const inner = open ? operators(family.cases).map((each) => ({ ...each, inner: true })) : [];
    const others = state.open.filter((each) => each.replace(/^-/, "") !== family.name);
    const folded = open === few ? [...others, `${open ? "-" : ""}${family.name}`] : others;
    return [{ ...family, fold: { open, to: address(state, { open: folded }) } }, ...inner];
  });
}

function gridCell(state, filter, counts, style) {
  const present = range(counts.length).filter((status) => counts[status]);
  if (!present.length) return element("td", { class: "none" }, "·");
  const explained = present.some((status) => STATUSES[status].tone !== "pass");
  const worst = WORST_FIRST.find((status) => counts[status]);
  const attributes = {
    href: address(state, { ...filter, tab: explained ? "causes" : "cases" }),
    class: `${STATUSES[worst].tone} ${STATUSES[worst].colour}`,
    title: inWords(counts),
    "aria-label": inWords(counts),
  };
  const figures = (style === "all" ? present : [worst]).map((status) => element("span", {}, mark(status), figure(counts[status])));
  return element("td", {}, element("a", attributes, element("span", { class: "figures" }, figures), style === "one" ? null : bar(counts)));
}

function rowHead(state, { name, filter, fold, inner }) {
  if (!fold) return element("th", { scope: "row", class: inner ? "inner" : null }, link(state, { ...filter, tab: "cases" }, name));
  const onclick = ({ target }) => go(fold.to, { replace: true, from: target });
  return element("th", { scope: "row" }, element("button", { id: `fold-${name}`, class: "fold", "aria-expanded": fold.open, onclick }, name));
}

function gridView(state, chosen) {
  const { columns, counts, what } = chosen;
  const single = columns.length === 1; // then its statuses stand side by side
  const style = single ? "one" : columns.length > roomyColumns() ? "worst" : "all";
  const statuses = range(STATUSES.length).filter((status) => counts[status]);
  const cells = ({ filter, counts: own, sums }) =>
    single
      ? [
          statuses.map((status) =>
            gridCell(state, { ...filter, status: [STATUSES[status].label] }, sums.map((count, k) => count * (k === status)), style),
          ),
          element("td", { class: "share" }, bar(sums)),
        ]
      : columns.map((column, k) => gridCell(state, { ...filter, backend: [COLUMNS[column].name] }, own[k], style));
  const head = (...children) => element("th", { scope: "col" }, element("span", {}, children));
  const heads = single
    ? [statuses.map((status) => head(STATUSES[status].label)), element("td", { class: "share" })]
    : columns.map((column) => head(COLUMNS[column].name, COLUMNS[column].remarks.length ? "\u00a0†" : ""));
  const rows = [gridRow(`all ${what}`, {}, chosen.cases, chosen), ...gridRows(state, chosen)];
  const ways = ["family", "operator", ...DATA.keys];
  const by = element("select", { id: "by" }, ways.map((each) => element("option", {}, each)));
  by.value = ways.includes(state.by) ? state.by : ways[0];
  by.onchange = () => go(address(state, { by: by.value }), { from: by });
  const table = element(
    "table",
    { id: "grid", class: style },
    element("thead", {}, element("tr", {}, element("td", {}, element("label", {}, "by ", by)), heads)),
    element("tbody", {}, rows.map((row) => element("tr", {}, rowHead(state, row), cells(row)))),
  );
  const notes = remarks(columns);
  return [
    element("div", { class: "scroll loose" }, table),
    faint(
      "The worst rows come first, and a cell leads to its causes. ",
      style === "worst" && "It counts only its worst status, so ✓ means that all pass. Its bar shows the rest. ",
      what === "cases" && total(chosen.offered.gradients) > 0 && "A case can pass while its gradient is not tested: Gradients counts those by themselves.",
    ),
    notes.length > 2 ? element("details", { id: "notes" }, element("summary", {}, "† Notes on the backends"), notes) : notes,
  ];
}
