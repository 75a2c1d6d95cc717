// The error along a graph, on a logarithmic scale, against what rounding explains.

const WAYS = {
  exposed: () => "with every tensor exposed",
  deployed: (graph) => (graph.whole ? "as deployed" : "through the whole graph"),
  alone: () => "when only the faulty nodes are deployed",
};
const sizeOf = (stated) => (typeof stated === "number" ? stated : Infinity);
const scientific = (stated) => (stated === 0 ? "0" : sizeOf(stated) < Infinity ? stated.toExponential(1) : "no finite number");

function measuresOf(graph, node) {
  return Object.keys(WAYS)
    .filter((way) => node[way])
    .map((way) => `off by ${scientific(node[way][0])} ${WAYS[way](graph)}; rounding explains up to ${scientific(node[way][1])}`);
}

function errorPlot(state, graph, marked) {
  const { trace } = graph;
  const pairs = trace.flatMap((node) => Object.keys(WAYS).flatMap((way) => (node[way] ? [node[way]] : [])));
  if (!pairs.length) return null;
  const width = Math.max(byId("main").clientWidth - 34, 280);
  const [left, right, top, bottom, height] = [46, width - 14, 30, 236, 276];
  const powers = pairs.flat().filter((each) => each > 0 && sizeOf(each) < Infinity).map(Math.log10);
  const high = Math.min(Math.ceil(Math.max(-6, ...powers)), 6);
  const low = Math.max(Math.floor(Math.min(high - 2, ...powers)), high - 20);
  const x = (at) => left + 10 + ((right - left - 20) * at) / Math.max(graph.total - 1, 1);
  // Zero and what is not finite have rows of their own, below and above the scale.
  const y = (stated) => {
    const share = Math.min(Math.max((Math.log10(sizeOf(stated)) - low) / (high - low), 0), 1);
    return stated === 0 ? bottom : sizeOf(stated) === Infinity ? top - 18 : bottom - 20 - share * (bottom - 20 - top);
  };
  const text = (x, y, anchor, words) => shape("text", { x, y, "text-anchor": anchor }, words);
  const level = (value, words) => [shape("line", { class: "rule", x1: left, x2: right, y1: y(value), y2: y(value) }), text(left - 6, y(value) + 4, "end", words)];
  const upright = (at, name) => shape("line", { class: name, x1: x(at), x2: x(at), y1: top - 18, y2: bottom });
  const path = (points) => points.map(([x, y], k) => `${k ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");
  const every = Math.ceil((high - low) / 7);
  const levels = range(high - low + 1).filter((k) => k % every === 0).map((k) => level(10 ** (high - k), high === k ? "1" : `1e${high - k}`));
  const ticks = [...new Set(range(5).map((k) => Math.round((k * (graph.total - 1)) / 4)))].map((at) => text(x(at), bottom + 16, "middle", at + 1));

  const seen = trace.filter((node) => node.exposed);
  // Integers and zeros have no rounding to draw.
  const bounded = seen.filter(({ exposed }) => exposed[1] > 0 && sizeOf(exposed[1]) < Infinity).map((node) => [x(node.at), y(node.exposed[1])]);
  const band = bounded.length > 0 && [[left, bottom], [left, bounded[0][1]], ...bounded, [right, bounded.at(-1)[1]], [right, bottom]];
  const stretches = [];
  for (const node of trace) {
    if (!stretches.length || node.starts || !node.exposed) stretches.push([]);
    if (node.exposed && node.exposed[0] !== 0) stretches.at(-1).push([x(node.at), y(node.exposed[0])]);
  }
  const radius = trace.length > width / 6 ? 1.5 : 2.5;
  const faulty = trace.filter((node) => faultOf(graph, node.name));
  const unjudged = trace.filter((node) => whyUnjudged(graph, node.name));
  const infinite = pairs.some(([error]) => sizeOf(error) === Infinity) || faulty.some((node) => !node.exposed);
  const flag = (node) => {
    const fault = faultOf(graph, node.name);
    const dot = shape("circle", { class: `fault ${faultColour(fault)}`, cx: x(node.at), cy: y(node.exposed?.[0] ?? "inf"), r: faulty.length > 30 ? 3 : 5.5 });
    return shape("a", { href: nodeAddress(state, graph, node.name), tabindex: -1 }, shape("title", {}, node.name), dot);
  };
  const outputs = (way) =>
    trace.filter((node) => node[way]).map((node) => {
      const [error, allowed] = node[way].map(y);
      const diamond = `M${x(node.at)} ${error - 10}l10 10l-10 10l-10 -10z`;
      return [shape("path", { class: "reach", d: `M${x(node.at)} ${error}V${allowed}m-6 0h12` }), shape("path", { class: way, d: diamond })];
    });
  const cursor = upright(marked?.at ?? 0, "cursor");
  cursor.style.visibility = marked ? "" : "hidden";
  const restarts = trace.filter((node) => node.starts && node !== seen[0]);
  const plot = shape(
    "svg",
    { class: "errors", viewBox: `0 0 ${width} ${height}`, role: "application", "aria-label": "The error along the graph" },
    band && shape("path", { class: "band", d: path(band) }),
    levels,
    level(0, "0"),
    infinite && level("inf", "∞"),
    ticks,
    text((left + right) / 2, height - 4, "middle", "node, in the graph's order"),
    restarts.map((node) => upright(node.at, "restart")),
    unjudged.map((node) => upright(node.at, "unjudged skip-0")),
    cursor,
    graph.whole && shape("path", { class: "line", d: stretches.map(path).join("") }),
    seen.map((node) => shape("circle", { class: "dot", cx: x(node.at), cy: y(node.exposed[0]), r: radius })),
    outputs("alone"),
    outputs("deployed"),
    faulty.map(flag),
  );
  const readout = element("output", { class: "faint" }, "Click a node, or use the arrow keys and Enter.");
  steer(plot, {
    under: ({ clientX }) => {
      const box = plot.getBoundingClientRect();
      const away = (node) => Math.abs(x(node.at) - ((clientX - box.left) * width) / box.width);
      return trace.reduce((best, node) => (away(node) < away(best) ? node : best));
    },
    step: (from, along) => (from ? trace[trace.indexOf(from) + along] : (marked ?? faulty[0] ?? trace[0])),
    show: (node) => {
      filled(cursor, { x1: x(node.at), x2: x(node.at) }, []).style.visibility = "";
      readout.textContent = `${node.name} (${node.kind}): ${measuresOf(graph, node).join(". And ") || "not measured"}.`;
    },
    open: (node) => go(nodeAddress(state, graph, node.name)),
  });
  const key = (name, words) => element("span", {}, element("i", { class: name }), words);
  const has = (way) => trace.some((node) => node[way]);
  const colours = new Set(faulty.map((node) => faultColour(faultOf(graph, node.name))));
  const legend = [
    key("dot", "a node's error"),
    key("band", "what rounding explains"),
    [...colours].map((colour) => key(`fault ${colour}`, colour === "fail-0" ? "at fault" : "at fault, and known")),
    unjudged.length > 0 && key("unjudged skip-0", "not judged"),
    infinite && element("span", {}, "∞ no output, or none that can be compared"),
    has("deployed") && key("deployed", `an output, ${WAYS.deployed(graph)}`),
    has("alone") && key("alone", "the faulty nodes, deployed by themselves"),
  ];
  return element(
    "figure",
    { class: "plot" },
    element("h3", {}, "The error along the graph"),
    element("div", { class: "legend" }, legend),
    plot,
    readout,
    element("figcaption", {}, captionOf(graph, restarts.length > 0).map((each) => each && element("p", {}, each))),
  );
}

function captionOf(graph, restarts) {
  const beyond = (way) => graph.trace.some((node) => node[way] && sizeOf(node[way][0]) > sizeOf(node[way][1]));
  const hidden = graph.whole && (beyond("alone") || (beyond("deployed") && graph.faults.every((each) => !each.nodes.length) && !beyond("exposed")));
  const fed = graph.whole
    ? `The dots are measured with every tensor exposed, which switches fusions off. An error carries on to later nodes, but starts afresh ${restarts ? "at each dashed line, and " : ""}after a node that has no definition.`
    : "This backend runs each node by itself on the reference's values, so a dot is that node's own error.";
  return [
    hidden && element("b", {}, "A fault here shows only as deployed, where inner tensors cannot be seen. The dots do not show it; the diamonds do."),
    `The error is the RMS distance from the float64 reference, relative to the tensor's size. ${fed} ` +
      "The band is statistical. A node is at fault by its own bound on each element, so it may lie inside the band." +
      (graph.trace.length < graph.total ? ` Of ${figure(graph.total)} nodes ${graph.trace.length} are drawn: the worst of each part, and those around the faults.` : ""),
  ];
}
