// From the list of causes to one cause.

const NAMESAKES = grouped(TOPICS, (topic) => topic.title);
const backendOf = (topic) => topic.blamed || COLUMNS[topic.column].name;
// What tells causes of one title apart in a link.
const TRAITS = {
  in: backendOf,
  as: (topic) => STATUSES[topic.status].label,
  kind: (topic) => topic.variant.slice(0, 80),
};

function causeLink(state, topic) {
  const changes = { tab: "causes", cause: topic.title };
  let alike = NAMESAKES.get(topic.title);
  for (const [key, traitOf] of Object.entries(TRAITS)) {
    const left = alike.filter((each) => traitOf(each) === traitOf(topic));
    if (left.length < alike.length || key === "in") changes[key] = traitOf(topic);
    alike = left;
  }
  return link(state, changes, topic.title);
}

function chosenTopics(topics, chosen) {
  return topics
    .map((topic) => {
      const places = chosenPlaces(topic, chosen);
      return { topic, places, cases: new Set(places.map((k) => topic.points[POINT * k])) };
    })
    .filter(({ places }) => places.length)
    .sort((a, b) => b.cases.size - a.cases.size);
}

function causesView(state, chosen) {
  const noun = chosen.what === "cases" ? "case" : "gradient";
  const byStatus = grouped(chosenTopics(TOPICS, chosen), ({ topic }) => topic.status);
  const row = ({ topic, places, cases }) => {
    const ops = [...new Set([...cases].map((at) => CASES[at].op.name))];
    const where = places.length * POINT === topic.points.length ? topic.scope : clipped(ops.join(", "), 80);
    return [
      element("span", { class: "number" }, figure(cases.size), element("small", {}, ` ${noun}${cases.size > 1 ? "s" : ""}`)),
      element("div", {}, causeLink(state, topic), element("p", {}, topic.text)),
      element("div", { class: "faint" }, element("b", {}, backendOf(topic)), " ", where),
    ];
  };
  const section = (status) => {
    const own = byStatus.get(status);
    const statuses = [...grouped(own, ({ topic }) => topic.column)].flatMap(([column, some]) =>
      [...new Set(some.flatMap(({ cases }) => [...cases]))].map((at) => chosen.marks[column][at]),
    );
    const listed = statuses.filter((each) => each === status).length;
    const [worse, unlisted] = [statuses.length - listed, chosen.counts[status] - listed];
    const count = element("span", { class: "faint" }, counted(listed, chosen.columns.length > 1 ? "result" : noun));
    return element(
      "section",
      {},
      element("h2", {}, badge(status), " ", count),
      faint(
        STATUSES[status].meaning,
        worse > 0 && ` These causes are also in ${figure(worse)} that another check gives a worse status.`,
        unlisted > 0 && ` For ${figure(unlisted)} more, no cause is listed here.`,
      ),
      pagedList(`causes ${status}`, own, row, 30),
    );
  };
  if (!byStatus.size) {
    const said = `There is no cause to tell of: ${inWords(chosen.counts)}. `;
    return element("p", { class: "empty" }, said, link(state, { tab: "cases" }, "See the cases"));
  }
  return [
    chosen.columns.length === 1 && remarks(chosen.columns),
    [...byStatus.keys()].sort((a, b) => a - b).map(section),
    faint(`A ${noun} with several causes is counted under each.`),
  ];
}

function causeView(state, chosen) {
  let topics = NAMESAKES.get(state.cause) ?? [];
  if (!topics.length) return missing(state, `the cause ${state.cause}`);
  // In a page that was made anew, a trait may fit none.
  for (const [key, traitOf] of Object.entries(TRAITS)) {
    const left = topics.filter((each) => traitOf(each) === state[key]);
    if (left.length) topics = left;
  }
  const told = ({ topic, places, cases }) => {
    const smallest = pointOf(topic, places.find((k) => topic.examples[k]) ?? places[0]);
    const row = (place) => {
      const point = pointOf(topic, place);
      return [caseLink(state, point.at), element("div", { class: "faint" }, `${point.aspect} `, code(point.detail))];
    };
    const count = counted(cases.size, chosen.what === "cases" ? "case" : "gradient");
    return [
      element("p", {}, badge(topic.status), ` ${count} on ${backendOf(topic)}. `, element("span", { class: "faint" }, STATUSES[topic.status].meaning)),
      element("p", { class: "lead" }, topic.text),
      remarks([topic.column]),
      smallest.command && example(["Example: ", caseLink(state, smallest.at)], smallest),
      pagedList(`points ${TOPICS.indexOf(topic)}`, places, row),
    ];
  };
  const found = chosenTopics(topics, chosen);
  return [
    link(state, {}, "← All causes"),
    element("h2", { class: "subject" }, state.cause),
    found.length ? pagedList("sections", found, told, 5) : nothing(state, "No case of this cause"),
  ];
}

function missing(state, what) {
  return element("p", { class: "empty" }, `This report does not have ${what}. `, link(state, {}, "See what it has"));
}
