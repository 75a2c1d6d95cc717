// The data that data.py wrote, and which of it the filters leave.

const DATA = JSON.parse(document.getElementById("data").textContent);
const CASES = DATA.cases.map(([id, op, features], place) => ({ id, op, features, place, lower: id.toLowerCase() }));
const STATUSES = DATA.statuses.map(([label, tone]) => ({ label, tone }));
const TOPICS = DATA.topics.map((topic, place) => ({
  ...topic,
  place,
  points: topic.points.map(([at, aspect, detail, example]) => ({
    at,
    aspect: DATA.texts[aspect],
    detail: DATA.texts[detail],
    example,
  })),
}));

// Below zero where the backend did not run the case.
function statusOf(column, at) {
  return DATA.columns[column].marks.charCodeAt(at) - "a".charCodeAt(0);
}

function badge(status, text = STATUSES[status].label) {
  return element("span", { class: `badge ${STATUSES[status].tone}` }, text);
}

function legend() {
  const used = STATUSES.map((_, status) => status).filter(isUsed);
  return used.map((status) => badge(status));
}

function isUsed(status) {
  const mark = String.fromCharCode("a".charCodeAt(0) + status);
  return DATA.columns.some((each) => each.marks.includes(mark)) || TOPICS.some((each) => each.status === status);
}

function chosenColumns(state) {
  return state.column === null ? DATA.columns.map((_, column) => column) : [state.column];
}

function inScope(state, each) {
  return (state.op === null || each.op === state.op) && (state.feature === null || each.features.includes(state.feature));
}

function wordsOf(state) {
  return state.search.toLowerCase().split(/\s+/).filter(Boolean);
}

// Each topic that the filters leave, with only the points that they leave.
function chosenTopics(state, topics = TOPICS) {
  const words = wordsOf(state);
  return topics
    .filter((topic) => (state.column ?? topic.column) === topic.column && (state.status ?? topic.status) === topic.status)
    .map((topic) => {
      const about = `${topic.title} ${topic.text}`.toLowerCase();
      const left = words.filter((word) => !about.includes(word));
      const holds = (point, word) => CASES[point.at].lower.includes(word) || point.detail.toLowerCase().includes(word);
      const points = topic.points.filter(
        (point) => inScope(state, CASES[point.at]) && left.every((word) => holds(point, word)),
      );
      return { ...topic, points, cases: new Set(points.map((point) => point.at)).size };
    })
    .filter((topic) => topic.cases);
}

function chosenCases(state) {
  const words = wordsOf(state);
  const columns = chosenColumns(state);
  const inTopics = new Set();
  if (words.length || state.status !== null) {
    for (const topic of chosenTopics(state)) for (const point of topic.points) inTopics.add(point.at);
  }
  const fits = (status) => status >= 0 && (state.status ?? status) === status;
  return CASES.filter(
    (each) =>
      inTopics.has(each.place) ||
      (inScope(state, each) &&
        words.every((word) => each.lower.includes(word)) &&
        columns.some((column) => fits(statusOf(column, each.place)))),
  );
}

function featureName(feature) {
  const [key, value] = DATA.features[feature];
  return `${DATA.keys[key]} = ${value}`;
}
