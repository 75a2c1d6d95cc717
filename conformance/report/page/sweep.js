// A sweep as maps: the input length across, the output length up, and a pixel for each case.

function sweepMap(state, column, label, flat, chosen) {
  const places = new Map();
  let longest = 0;
  for (let k = 0; k < flat.length; k += 3) {
    const [n, m, at] = flat.slice(k, k + 3);
    if (statusOf(column, at) < 0 || !chosen.has(at)) continue;
    places.set(`${n},${m}`, { n, m, at });
    longest = Math.max(longest, n, m);
  }
  if (!places.size) return null;
  const canvas = element("canvas", { width: longest, height: longest, role: "img", "aria-label": label });
  const style = getComputedStyle(document.documentElement);
  const colours = STATUSES.map(({ tone }) => style.getPropertyValue(`--${tone}`));
  const context = canvas.getContext("2d");
  for (const { n, m, at } of places.values()) {
    context.fillStyle = colours[statusOf(column, at)];
    context.fillRect(n - 1, longest - m, 1, 1);
  }
  const under = ({ offsetX, offsetY }) => {
    const scale = longest / canvas.clientWidth;
    return places.get(`${Math.floor(offsetX * scale) + 1},${longest - Math.floor(offsetY * scale)}`);
  };
  canvas.onmousemove = (event) => {
    const found = under(event);
    canvas.title = found ? `${found.n} -> ${found.m}: ${STATUSES[statusOf(column, found.at)].label}` : "";
  };
  canvas.onclick = (event) => {
    if (under(event)) location.hash = address(state, { tab: "cases", case: under(event).at });
  };
  const axis = (way, name) => element("div", { class: `axis ${way}` }, [1, name, longest].map((text) => element("span", {}, text)));
  const map = element("div", { class: "map" }, axis("up", "output length"), canvas, axis("across", "input length"));
  return element("figure", {}, element("figcaption", {}, label), map);
}

function sweepView(state) {
  const chosen = new Set(chosenCases(state).map((each) => each.place));
  const backends = chosenColumns(state).map((column) => {
    const maps = DATA.sweeps.map(([label, flat]) => sweepMap(state, column, label, flat, chosen)).filter(Boolean);
    return maps.length ? [element("h2", {}, DATA.columns[column].name), remarks([column]), element("div", { class: "maps" }, maps)] : null;
  });
  return [element("div", {}, legend(), element("span", { class: "faint" }, "Click a point for its case.")), backends];
}
