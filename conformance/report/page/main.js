// The tabs and the filters. Every change goes through the address, so Back works and links hold.

const VIEWS = {
  grid: gridView,
  causes: (state) => (state.topic === null ? causesView(state) : topicView(state)),
  cases: (state) => (state.case === null ? casesView(state) : caseView(state)),
  ...(DATA.sweeps.length ? { sweep: sweepView } : {}),
  summary: () => [],
};
const LISTS = { column: DATA.columns, op: DATA.ops, status: STATUSES, feature: DATA.features, topic: TOPICS, case: CASES };
const byId = (id) => document.getElementById(id);

function validState() {
  const state = currentState();
  for (const key of NUMBERS) if (state[key] >= LISTS[key].length) state[key] = null;
  return Object.hasOwn(VIEWS, state.tab) ? state : { ...state, tab: "grid" };
}

function draw() {
  const state = validState();
  const tabs = Object.keys(VIEWS).map((tab) =>
    element("a", { href: address(state, { tab }), "aria-current": tab === state.tab ? "page" : null }, tab[0].toUpperCase() + tab.slice(1)),
  );
  byId("tabs").replaceChildren(...tabs);
  for (const key of ["search", "column", "op", "status"]) byId(key).value = state[key] ?? "";
  const chips = [
    state.feature !== null && link(state, { feature: null }, `${featureName(state.feature)} ×`),
    address(state, {}) !== address({}, { tab: state.tab }) && link({}, { tab: state.tab }, "clear filters"),
  ];
  byId("chips").replaceChildren(...chips.filter(Boolean));
  byId("summary").hidden = state.tab !== "summary";
  byId("filters").hidden = state.tab === "summary";
  byId("main").replaceChildren(element("div", { "data-address": location.hash }, VIEWS[state.tab](state)));
}

function fill(key, all, names) {
  const options = names.flatMap((name, value) => (name === null ? [] : [element("option", { value }, name)]));
  byId(key).append(element("option", { value: "" }, all), ...options);
  byId(key).onchange = () => (location.hash = address(validState(), { [key]: byId(key).value }));
}

fill("column", "all backends", DATA.columns.map((each) => each.name));
fill("op", "all operators", DATA.ops);
fill("status", "any status", STATUSES.map((each, status) => (isUsed(status) ? each.label : null)));
byId("search").oninput = () => {
  history.replaceState(null, "", address(validState(), { search: byId("search").value }));
  draw();
};
window.onhashchange = () => {
  draw();
  scrollTo(0, 0);
};
if (!location.hash && DATA.sweeps.length && DATA.sweeps.reduce((sum, [, flat]) => sum + flat.length / 3, 0) === CASES.length) {
  history.replaceState(null, "", "#tab=sweep");
}
draw();
