// The state that the address holds. It names things, so a link outlives the page that made it.

const FILTERS = { q: "", family: [], op: [], backend: [], status: [], where: [] };
const DETAILS = { cause: "", in: "", as: "", kind: "", case: "", on: "", node: "" };
const BLANK = { tab: "", count: "", ...FILTERS, by: "", open: [], ...DETAILS };

function currentState() {
  const stated = new URLSearchParams(location.hash.slice(1));
  const read = (key) => (Array.isArray(BLANK[key]) ? stated.getAll(key) : (stated.get(key) ?? ""));
  return Object.fromEntries(Object.keys(BLANK).map((key) => [key, read(key)]));
}

function address(state, changes = {}) {
  const next = { ...BLANK, ...state, ...DETAILS, ...changes };
  const pairs = Object.entries(next).flatMap(([key, values]) => [values].flat().filter(Boolean).map((each) => [key, each]));
  return `#${new URLSearchParams(pairs)}`.replace(/%(2F|2C|40|3A)/g, decodeURIComponent);
}

function link(state, changes, ...children) {
  return element("a", { href: address(state, changes) }, children);
}

const toggled = (values, value) => (values.includes(value) ? values.filter((each) => each !== value) : [...values, value]);
