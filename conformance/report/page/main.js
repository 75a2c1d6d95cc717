// The tabs, and moving between addresses. Back returns to the same scroll, folds and focus.

const MODELS = new Set(DATA.graphs.filter((graph) => graph.model).map((graph) => graph.at));
const VIEWS = {
  grid: gridView,
  causes: causesView,
  cases: casesView,
  ...(MODELS.size && { models: modelsView }),
  ...(DATA.sweeps.length && { sweep: sweepView }),
  ...(DATA.timings.length && { timing: timingView }),
};
const WRITTEN = ["summary", "backends"]; // tabs that the page holds as they are
const TABS = [...Object.keys(VIEWS), ...WRITTEN];

function firstTab() {
  if (VIEWS.timing) return "timing";
  if (VIEWS.models && MODELS.size === CASES.length) return "models";
  return VIEWS.sweep && total(DATA.sweeps.map(([, flat]) => flat.length / 3)) === CASES.length ? "sweep" : "grid";
}

function contentOf(state, chosen) {
  if (WRITTEN.includes(state.tab)) return null;
  if (state.node) return nodeView(state);
  if (state.case) return caseView(state, chosen);
  if (state.cause) return causeView(state, chosen);
  return chosen.cases.length ? VIEWS[state.tab](state, chosen) : nothing(state, chosen.what === "cases" ? "No case" : "No gradient");
}

function draw() {
  const state = currentState();
  if (!TABS.includes(state.tab)) state.tab = firstTab();
  const chosen = choose(state);
  const tab = (name) => {
    const attributes = { id: `tab-${name}`, href: address(state, { tab: name }), "aria-current": name === state.tab ? "page" : null };
    return element("a", attributes, name[0].toUpperCase() + name.slice(1));
  };
  byId("tabs").replaceChildren(...TABS.map(tab));
  drawFilters(state, chosen);
  for (const name of WRITTEN) byId(name).hidden = state.tab !== name;
  const isAlone = CASES.length * COLUMNS.length === 1 && !chosen.offered.gradients.some(Boolean) && !filtersOf(state).length;
  byId("controls").hidden = WRITTEN.includes(state.tab) || Boolean(state.case) || isAlone;
  byId("filters").hidden = byId("tally").hidden = Boolean(state.cause);
  byId("main").replaceChildren(element("div", { "data-address": location.hash }, contentOf(state, chosen)));
  // The grid's head can stay in view only while nothing around it scrolls.
  for (const each of document.querySelectorAll(".loose")) each.classList.toggle("scroll", each.scrollWidth > each.clientWidth);
}

const focusable = () => [...document.querySelectorAll("a, button, input, select, summary, [tabindex]")];
const folds = () => [...document.querySelectorAll("details[id]:not(.picker)")];

function currentPlace(focused = document.activeElement) {
  const open = folds().filter((each) => each.open).map((each) => each.id);
  const across = [...document.querySelectorAll("#main .scroll")].map((each) => each.scrollLeft);
  return { y: scrollY, across, lengths, open, id: focused.id, focus: focusable().indexOf(focused) };
}

function drawAt(place) {
  lengths = { ...place.lengths };
  draw();
  for (const each of folds()) each.open = place.open.includes(each.id);
  document.querySelectorAll("#main .scroll").forEach((each, k) => (each.scrollLeft = place.across[k] ?? 0));
  (byId(place.id) ?? focusable()[place.focus])?.focus({ preventScroll: true });
  scrollTo(0, place.y);
}

const places = new Map(); // by entry of the history
let entry;

function enter() {
  entry = history.state?.entry ?? Math.random();
  const place = places.get(entry) ?? history.state?.place;
  history.replaceState({ entry, place }, "");
  if (place) return drawAt(place);
  lengths = {};
  draw();
  scrollTo(0, 0);
}

function go(to, { replace = false, from = document.activeElement } = {}) {
  const place = currentPlace(from);
  const stays = from.closest("#controls, #tabs, .fold, #by"); // what changes the view, and is still there after
  if (!replace) {
    places.set(entry, place);
    history.replaceState({ entry, place }, "");
    entry = Math.random();
  }
  history[replace ? "replaceState" : "pushState"]({ entry }, "", to);
  if (stays) return drawAt({ ...place, lengths: {} });
  lengths = {};
  draw();
  byId("main").focus({ preventScroll: true });
  scrollTo(0, Math.min(place.y, byId("tabs").offsetTop));
}

history.scrollRestoration = "manual";
addEventListener("click", (event) => {
  const from = event.target.closest("a[href]");
  if (!from || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(from.getAttribute("href"), { from });
});
addEventListener("popstate", () => {
  places.set(entry, currentPlace());
  for (const picker of document.querySelectorAll(".picker")) picker.open = false;
  enter();
});
addEventListener("beforeunload", () => history.replaceState({ entry, place: currentPlace() }, ""));
let drawnWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== drawnWidth) drawAt(currentPlace());
  drawnWidth = innerWidth;
});
matchMedia("(prefers-color-scheme: dark)").onchange = () => drawAt(currentPlace());
setUpFilters();
enter();
