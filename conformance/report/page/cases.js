// From the list of cases to one case.

function caseLink(state, at) {
  return link(state, { tab: "cases", case: CASES[at].id }, code(CASES[at].id));
}

function casesView(state, { cases, columns, marks, what }) {
  const rank = STATUSES.map((_, status) => WORST_FIRST.indexOf(status));
  const worst = ({ at }) => columns.reduce((least, column) => Math.min(least, rank[marks[column][at]] ?? least), rank.length);
  const ordered = [...grouped(cases, worst)].sort(([a], [b]) => a - b).flatMap(([, own]) => own);
  const who = (own) => (own.length > 2 ? `${own.length} backends` : own.map((column) => COLUMNS[column].name).join(", "));
  const on = (own) => (columns.length > 1 ? ` on ${who(own)}` : "");
  const row = ({ at }) => {
    const own = columns.filter((column) => marks[column][at] >= 0);
    const byStatus = [...grouped(own, (column) => marks[column][at])].sort(([a], [b]) => a - b);
    const untested = own.filter((column) => {
      const gradient = statusOf(column, at, "gradients");
      return what === "cases" && gradient >= 0 && isUnjudged(gradient) && !isUnjudged(marks[column][at]);
    });
    const partly = own.filter((column) => !isUnjudged(marks[column][at]) && graphsAt(at).some((g) => g.column === column && g.judged < g.total));
    return [
      caseLink(state, at),
      element(
        "div",
        {},
        byStatus.map(([status, some]) => badge(status, STATUSES[status].label + on(some))),
        untested.length > 0 && element("span", { class: "aside" }, `gradient not judged${on(untested)}`),
        partly.length > 0 && element("span", { class: "aside" }, `some nodes not judged${on(partly)}`),
      ),
    ];
  };
  return pagedList("cases", ordered, row);
}

function pointsAt(at) {
  const found = [];
  for (const topic of TOPICS) {
    for (let k = 0; k < topic.points.length; k += POINT) if (topic.points[k] === at) found.push(pointOf(topic, k / POINT));
  }
  return found;
}

function caseView(state, chosen) {
  const told = ({ features, at }) => {
    const points = pointsAt(at);
    const causeOf = ({ topic, place }) => {
      if (bearsOn(topic, place, "cases")) return causeLink({}, topic);
      return bearsOn(topic, place, "gradients") ? causeLink({ count: "gradients" }, topic) : topic.title;
    };
    const row = (column) => {
      const [status, gradient] = ["cases", "gradients"].map((what) => statusOf(column, at, what));
      const why = (point) => element("p", {}, `${point.aspect}: `, causeOf(point), " ", element("span", { class: "faint" }, point.topic.text));
      return [
        element("b", {}, COLUMNS[column].name),
        element("div", {}, badge(status), gradient >= 0 && badge(gradient, `gradient: ${STATUSES[gradient].label}`)),
        element("div", {}, points.filter((point) => point.topic.column === column).map(why), !graphsAt(at).length && remarks([column])),
      ];
    };
    const columns = range(COLUMNS.length).filter((column) => statusOf(column, at, "cases") >= 0);
    const statuses = new Set(columns.flatMap((column) => ["cases", "gradients"].map((what) => statusOf(column, at, what))));
    const graphs = graphsAt(at).filter((graph) => chosen.columns.includes(graph.column));
    const shown = points.filter((point) => (point.detail || point.command) && chosen.columns.includes(point.topic.column) && !(point.command && graphs.length));
    return [
      pagedList(`verdicts ${at}`, columns, row),
      element("p", { class: "faint key" }, WORST_FIRST.filter((each) => statuses.has(each)).map((each) => element("span", {}, badge(each, element("b", {}, STATUSES[each].label)), STATUSES[each].meaning))),
      graphs.map((graph) => graphView(state, graph)),
      shown.map((point) => example([`${backendOf(point.topic)}: `, causeOf(point)], point)),
      timingPlot(state, DATA.timings.filter((each) => each.at === at && each.ratio)),
      features.length > 0 && element("h3", {}, "Parameters and features"),
      element("p", { class: "features" }, features.map((k) => [code(FEATURES[k]), " "])),
    ];
  };
  const found = CASES.filter((each) => each.id === state.case);
  if (!found.length) return missing(state, `the case ${state.case}`);
  return [link(state, {}, "← All cases"), element("h2", { class: "subject" }, code(state.case)), found.map(told)];
}
