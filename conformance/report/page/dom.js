// Elements, and the parts that every tab uses. Text only ever enters the page as text nodes.

const byId = (id) => document.getElementById(id);
const range = (length) => [...Array(length).keys()];
const total = (numbers) => numbers.reduce((sum, each) => sum + each, 0);
const figure = (count) => String(count).replace(/\B(?=(\d{3})+$)/g, ",");
const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
const clipped = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
const natural = new Intl.Collator("en", { numeric: true }).compare;

function filled(made, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) made[key] = value;
    else if (value !== null && value !== undefined) made.setAttribute(key, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) made.append(child);
  return made;
}

function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function shape(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const code = (text) => text && element("code", {}, text);
const faint = (...children) => element("p", { class: "faint" }, children);

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

function definitions(pairs) {
  const stated = pairs.filter(([, value]) => value);
  return element("dl", {}, stated.map(([key, value]) => [element("dt", {}, key), element("dd", {}, value)]));
}

// How many items each list shows, by its name. Back restores it.
let lengths = {};

// Items are made a page at a time, which keeps ten thousand cases quick.
function pagedList(name, items, rowOf, page = 100) {
  const list = element("ul", { class: `list ${name.split(" ")[0]}` });
  const more = element("button", { class: "more" });
  function grow(length) {
    for (const item of items.slice(list.children.length, length)) list.append(element("li", {}, rowOf(item)));
    more.textContent = `Show more (${figure(items.length - list.children.length)} left)`;
    more.hidden = list.children.length === items.length;
  }
  more.onclick = () => {
    const shown = list.children.length;
    grow((lengths[name] = shown + page));
    list.children[shown].querySelector("a")?.focus();
  };
  grow(lengths[name] ?? page);
  return [list, more];
}

function commandLine(text) {
  const shown = code(text);
  const button = element("button", { class: "copy", "aria-live": "polite" }, "Copy");
  button.onclick = async () => {
    let copied = true;
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // Not every browser gives a local file the clipboard.
      getSelection().selectAllChildren(shown);
      copied = document.execCommand("copy");
    }
    button.textContent = copied ? "Copied" : "Press Ctrl+C";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  };
  return element("div", { class: "command" }, shown, button);
}

// Lets the pointer and the arrow keys choose a point of a plot, and a click or Enter open it.
function steer(plot, { under, step, show, open }) {
  let current = null;
  const choose = (point) => point && show((current = point));
  plot.setAttribute("tabindex", 0);
  plot.onpointermove = (event) => choose(under(event));
  plot.onclick = (event) => event.target.closest("a") || (under(event) && open(under(event)));
  plot.onkeydown = (event) => {
    const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    if (event.altKey || event.metaKey) return;
    if (move) {
      event.preventDefault();
      choose(step(current, ...move));
    } else if (event.key === "Enter" && event.target === plot && current) open(current);
  };
}
