// The filters, and the tally of what they leave, which also explains each status.

function checkbox(key, value, changed) {
  const input = element("input", { type: "checkbox", name: key, value });
  input.onchange = () => go(address(currentState(), changed(currentState())), { from: input });
  return element("label", { class: key }, input, value);
}

function setUpFilters() {
  const plain = (key, value) => checkbox(key, value, (state) => ({ [key]: toggled(state[key], value) }));
  const family = ([name, ops]) =>
    element("fieldset", { "aria-label": name }, isLone(name, ops) ? null : plain("family", name), ops.map((op) => plain("op", op.name)));
  byId("pick-operators").lastChild.append(...[...FAMILIES].map(family));
  byId("pick-backends").lastChild.append(element("fieldset", {}, COLUMNS.map(({ name }) => plain("backend", name))));
  byId("pick-operators").hidden = OPS.length < 2;
  byId("pick-backends").hidden = COLUMNS.length < 2;
  for (const picker of document.querySelectorAll(".picker")) {
    const closeIfLeft = (event) => picker.contains(event.target) || (picker.open = false);
    addEventListener("pointerdown", closeIfLeft);
    addEventListener("focusin", closeIfLeft);
    picker.onkeydown = (event) => {
      if (event.key !== "Escape") return;
      picker.open = false;
      picker.firstChild.focus();
    };
  }
  byId("search").oninput = () => {
    const [state, q] = [currentState(), byId("search").value];
    go(address(state, { q }), { replace: Boolean(state.q) });
  };
}

// An operator that no run file places is a family of its own.
const isLone = (family, ops) => ops.length === 1 && ops[0].name === family;

function filtersOf(state) {
  const listed = ["family", "op", "backend", "status", "where"].flatMap((key) =>
    state[key].map((value) => ({ text: value, without: { [key]: toggled(state[key], value) } })),
  );
  return state.q.trim() ? [{ text: `“${state.q.trim()}”`, without: { q: "" } }, ...listed] : listed;
}

function drawFilters(state, chosen) {
  if (byId("search").value !== state.q) byId("search").value = state.q;
  for (const input of document.querySelectorAll(".picker input")) input.checked = state[input.name].includes(input.value);
  const chips = filtersOf(state).map(({ text, without }) =>
    element("a", { class: "chip", href: address(state, without), "aria-label": `Remove the filter ${text}` }, text),
  );
  byId("chips").replaceChildren(...chips, ...(chips.length ? [link(state, FILTERS, "Clear filters")] : []));
  byId("tally").replaceChildren(countLine(state, chosen), statusCards(state, chosen));
}

function countLine(state, { what, offered, cases, counts, columns }) {
  const choice = (kind, title) => {
    const [all, judged] = [offered[kind], offered[kind].filter((_, status) => !isUnjudged(status))].map(total);
    const href = address(state, { count: kind === "cases" ? "" : kind, status: [] });
    const attributes = { id: `count-${kind}`, href, "aria-current": kind === what ? "true" : null };
    // In a comparison a status does not tell which side judged it.
    const share = DATA.comparison ? figure(all) : `${figure(judged)} of ${figure(all)} judged`;
    return (all > 0 || kind === what || kind === "cases") && element("a", attributes, element("b", {}, title), ` ${share}`);
  };
  const shown = counted(cases.length, what === "cases" ? "case" : "gradient");
  const said = columns.length > 1 ? `${shown} on ${columns.length} backends: ${counted(total(counts), "result")}` : shown;
  const switcher = element("div", { class: "switch" }, choice("cases", "Cases"), choice("gradients", "Gradients"));
  return element("div", { class: "count" }, switcher, element("span", { id: "count", class: "faint", role: "status" }, said));
}

function statusCards(state, { what, offered }) {
  const card = (count, status) => {
    const { label, meaning, colour } = STATUSES[status];
    const picked = state.status.includes(label);
    const attributes = {
      id: `status-${status}`,
      class: `status ${colour}${state.status.length && !picked ? " left-out" : ""}`,
      href: address(state, { status: toggled(state.status, label) }),
      "aria-current": picked ? "true" : null,
    };
    const title = element("span", { class: "title" }, mark(status), element("b", {}, figure(count)), " ", label);
    return (count > 0 || picked) && element("a", attributes, title, " ", element("small", {}, meaning));
  };
  return element("div", { class: "statuses" }, offered[what].map(card));
}

function nothing(state, what = "Nothing") {
  const filters = filtersOf(state).map((each) => each.text);
  const said = filters.length ? `${what} matches ${filters.join(", ")}.` : `${what} was counted.`;
  return element("p", { class: "empty" }, said, " ", filters.length > 0 && link(state, FILTERS, "Clear filters"));
}
