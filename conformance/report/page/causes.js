// From the list of causes to one cause, and from the list of cases to one case.

function backendOf(topic) {
  return topic.blamed || DATA.columns[topic.column].name;
}

function remarks(columns) {
  return columns.flatMap((column) => DATA.columns[column].remarks.map((text) => element("p", { class: "warning" }, text)));
}

function caseLink(state, at) {
  return link(state, { tab: "cases", case: at }, element("code", {}, CASES[at].id));
}

function causesView(state) {
  const topics = chosenTopics(state).sort((a, b) => a.status - b.status || b.cases - a.cases);
  const table = pagedTable(["status", "backend", "cases", "cause", "what"], topics, (topic) => [
    badge(topic.status),
    backendOf(topic),
    topic.cases,
    link(state, { topic: topic.place }, topic.title),
    [topic.text, element("div", { class: "faint" }, topic.scope)],
  ]);
  return [state.column === null ? null : remarks([state.column]), table];
}

function topicView(state) {
  const [topic] = chosenTopics(state, [TOPICS[state.topic]]);
  if (!topic) return causesView(state);
  const smallest = topic.points.find((point) => point.example);
  return [
    element("h2", {}, topic.title),
    element("p", {}, badge(topic.status), `In ${backendOf(topic)}, on ${topic.cases} of the cases`, topic.text && `: ${topic.text}`),
    remarks([topic.column]),
    smallest ? example(["The smallest example: ", caseLink(state, smallest.at)], smallest) : null,
    pagedTable(["case", "check", "seen"], topic.points, (point) => [
      caseLink(state, point.at),
      point.aspect,
      element("code", {}, point.detail),
    ]),
  ];
}

function casesView(state) {
  const cases = chosenCases(state);
  const columns = chosenColumns(state);
  const outcomes = ({ place }) => {
    const found = columns.map((column) => statusOf(column, place));
    return STATUSES.flatMap(({ label }, status) => {
      const count = found.filter((each) => each === status).length;
      return count ? [badge(status, columns.length > 1 ? `${count} ${label}` : label)] : [];
    });
  };
  return [
    element("p", { id: "count", class: "faint" }, `${cases.length} of ${CASES.length} cases`),
    pagedTable(["case", "status"], cases, (each) => [caseLink(state, each.place), outcomes(each)]),
  ];
}

function caseView(state) {
  const { id, features, place } = CASES[state.case];
  const found = TOPICS.flatMap((topic) => topic.points.filter((point) => point.at === place).map((point) => ({ topic, point })));
  const causeLink = ({ topic }) => link({}, { tab: "causes", topic: topic.place }, topic.title);
  const columns = DATA.columns.map((_, column) => column).filter((column) => statusOf(column, place) >= 0);
  const table = pagedTable(["backend", "status", "why"], columns, (column) => [
    DATA.columns[column].name,
    badge(statusOf(column, place)),
    found
      .filter(({ topic }) => topic.column === column)
      .map((each) => element("div", {}, `${each.point.aspect}: `, causeLink(each), " ", element("code", {}, each.point.detail))),
  ]);
  return [
    element("h2", {}, element("code", {}, id)),
    element("p", { class: "faint" }, features.map(featureName).join(", ")),
    table,
    found
      .filter(({ topic, point }) => point.example && (state.column ?? topic.column) === topic.column)
      .map((each) => example([`${backendOf(each.topic)}: `, causeLink(each)], each.point)),
  ];
}
