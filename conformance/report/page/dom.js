// Elements, and the state that the address holds. Text only ever enters the page as text nodes.

function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) made[key] = value;
    else if (value !== null) made.setAttribute(key, value);
  }
  made.append(...children.flat(Infinity).filter((child) => child !== null && child !== false));
  return made;
}

const NUMBERS = ["column", "op", "status", "feature", "topic", "case"];

function currentState() {
  const stated = new URLSearchParams(location.hash.slice(1));
  const state = { tab: stated.get("tab") ?? "grid", search: stated.get("search") ?? "" };
  for (const key of NUMBERS) state[key] = /^\d+$/.test(stated.get(key)) ? +stated.get(key) : null;
  return state;
}

function address(state, changes) {
  const entries = Object.entries({ ...state, topic: null, case: null, ...changes });
  return "#" + new URLSearchParams(entries.filter(([, value]) => value !== null && value !== ""));
}

function link(state, changes, ...children) {
  return element("a", { href: address(state, changes) }, ...children);
}

const PAGE = 100;

// Rows are made a page at a time, which keeps ten thousand cases quick.
function pagedTable(headers, items, cellsOf) {
  const body = element("tbody");
  const more = element("button", { onclick: grow });
  function grow() {
    for (const item of items.slice(body.rows.length, body.rows.length + PAGE)) {
      const cells = cellsOf(item).map((cell) =>
        element("td", { class: typeof cell === "number" ? "number" : null }, cell),
      );
      body.append(element("tr", {}, cells));
    }
    more.textContent = `Show more (${items.length - body.rows.length} left)`;
    more.hidden = body.rows.length === items.length;
  }
  if (!items.length) return element("p", { class: "faint" }, "Nothing matches these filters.");
  grow();
  const head = element("thead", {}, element("tr", {}, headers.map((each) => element("th", {}, each))));
  return element("div", { class: "scroll" }, element("table", { class: "list" }, head, body), more);
}

function definitions(pairs) {
  const stated = pairs.filter(([, value]) => value);
  return element("dl", {}, stated.map(([key, value]) => [element("dt", {}, key), element("dd", {}, value)]));
}
