// A sweep as maps: the input length across, the output length up, and a square for each case.

const MAP_SIDE = 512; // pixels, or one for each length if there are more

function sweepMap(state, marks, label, flat) {
  const places = new Map();
  let longest = 0;
  for (let k = 0; k < flat.length; k += 3) {
    const [n, m, at] = flat.slice(k, k + 3);
    longest = Math.max(longest, n, m);
    if (marks[at] >= 0) places.set(`${n},${m}`, { n, m, at });
  }
  if (!places.size) return null;
  const side = Math.ceil(MAP_SIDE / longest);
  const counts = STATUSES.map(() => 0);
  const canvas = element("canvas", { width: longest * side, height: longest * side, role: "application" });
  const context = canvas.getContext("2d");
  const colours = STATUSES.map(({ colour }) => colourOf(colour));
  const gap = side >= 12 ? 2 : 0;
  Object.assign(context, { font: `bold ${0.65 * side}px sans-serif`, textAlign: "center", textBaseline: "middle" });
  for (const { n, m, at } of places.values()) {
    const [x, y, { tone, mark }] = [(n - 1) * side, (longest - m) * side, STATUSES[marks[at]]];
    counts[marks[at]] += 1;
    // What is wrong is also the darker, so that the map reads without colour.
    Object.assign(context, { fillStyle: colours[marks[at]], globalAlpha: tone === "pass" || tone === "skip" ? 0.3 : 1 });
    context.fillRect(x, y, side - gap, side - gap);
    if (gap && tone !== "pass") {
      Object.assign(context, { fillStyle: tone === "skip" ? colours[marks[at]] : "#fff", globalAlpha: 1 });
      context.fillText(mark, x + (side - gap) / 2, y + side / 2);
    }
  }
  canvas.setAttribute("aria-label", `${label}: ${inWords(counts)}`);
  const readout = element("output", { class: "faint" }, inWords(counts));
  const cursor = element("span", { class: "cursor", hidden: "" });
  steer(canvas, {
    under: ({ offsetX, offsetY }) => {
      const scale = longest / canvas.clientWidth;
      return places.get(`${Math.floor(offsetX * scale) + 1},${longest - Math.floor(offsetY * scale)}`);
    },
    step: (from, right, up) => {
      const all = [...places.values()];
      if (!from) return all[0];
      const ahead = ({ n, m }) => (n - from.n) * right + (m - from.m) * up;
      const cost = (each) => ahead(each) + longest * Math.abs(right ? each.m - from.m : each.n - from.n);
      return all.filter((each) => ahead(each) > 0).reduce((best, each) => (best && cost(best) <= cost(each) ? best : each), null);
    },
    show: ({ n, m, at }) => {
      readout.textContent = `${n} → ${m}: ${STATUSES[marks[at]].label}`;
      const share = (count) => `${(100 * count) / longest}%`;
      Object.assign(cursor.style, { left: share(n - 1), bottom: share(m - 1), width: share(1), height: share(1) });
      cursor.hidden = false;
    },
    open: ({ at }) => go(address(state, { tab: "cases", case: CASES[at].id })),
  });
  const axis = (way, name) => element("div", { class: `axis ${way}` }, [1, name, longest].map((text) => element("span", {}, text)));
  const square = element("div", { class: "square" }, canvas, cursor);
  const map = element("div", { class: "map" }, axis("up", "output length"), square, axis("across", "input length"));
  return element("figure", {}, element("figcaption", {}, label), map, readout);
}

function colourOf(name) {
  const probe = document.body.appendChild(element("span", { class: name }));
  const colour = getComputedStyle(probe).getPropertyValue("--tone");
  probe.remove();
  return colour;
}

function sweepView(state, { columns, marks }) {
  const backends = columns.flatMap((column) => {
    const maps = DATA.sweeps.map(([label, flat]) => sweepMap(state, marks[column], label, flat)).filter(Boolean);
    return maps.length ? [element("h2", {}, COLUMNS[column].name), remarks([column]), element("div", { class: "maps" }, maps)] : [];
  });
  if (!backends.length) return nothing(state, "No case of the sweep");
  return [backends, faint("A square is a case. Click it, or use the arrow keys and Enter.")];
}
