// A model or a graph on one backend: its error, its faults, and one node of it.

const GRAPHS = grouped(DATA.graphs, (graph) => graph.at);
const graphsAt = (at) => GRAPHS.get(at) ?? [];
const faultColour = (fault) => (fault.known ? "known-0" : "fail-0");
const whyUnjudged = (graph, name) => graph.unjudged.find(([, names]) => names.includes(name))?.[0];

function faultOf(graph, name) {
  graph.byNode ??= new Map([...graph.faults].reverse().flatMap((fault) => fault.nodes.map((each) => [each, fault])));
  return graph.byNode.get(name);
}

function nodeAddress(state, graph, node) {
  return address(state, { case: CASES[graph.at].id, on: graph.on, node });
}

const isLowered = (fault) => fault.told.some(([label]) => label === "lowered");

function faultTitle(fault) {
  const named = fault.nodes.slice(0, 4).map((name, k) => `${name} (${fault.operators[k]})`).join(", ");
  if (isLowered(fault)) return `A lower precision, in ${counted(fault.nodes.length, "node")}`;
  if (fault.nodes.length < 2) return named || "The graph as a whole";
  return `${named}${fault.nodes.length > 4 ? ` and ${fault.nodes.length - 4} more` : ""}, which fail only together`;
}

function faultCard(state, graph, fault, full, measures = []) {
  const [lead] = graph.faults;
  const searched = fault.told.some(([label]) => ["cause", "cut", "pass", "known"].includes(label));
  const facts = [
    !searched && fault.kind === "values" && fault.nodes.length === 1 && ["cause", "none in the catalogue reproduces this output"],
    ...fault.told,
    fault.share !== null && ["share", `${Math.round(100 * fault.share)}% of the outputs' squared error`],
    ...measures,
    ["seen", code(fault.message)],
    ...(full ? [["where", fault.region], ["log", code(fault.log)]] : []),
  ];
  const script = [
    element("h3", {}, "Script"),
    commandLine(fault.command + (fault.command.startsWith("conformance explain") ? " --repro bug.py" : "")),
    faint(
      fault === lead ? "This writes a script that shows the fault" : `This writes a script for the graph's leading fault, ${faultTitle(lead)},`,
      " and exits non-zero while it is there. The script may hold a part of your weights and data.",
    ),
  ];
  const verdict = element("span", { class: "badge" }, element("span", { class: `mark ${faultColour(fault)}` }, fault.known ? "◆" : "✕"));
  const recorded = fault.told.some(([label]) => label === "known");
  const standing = fault.known
    ? "Known: a ledger of known bugs has recorded this fault, and excuses it."
    : recorded
      ? "A ledger of known bugs has recorded this fault, but does not excuse it in this graph."
      : "No ledger of known bugs has this fault.";
  const more = !full && element("a", { class: "onward", href: nodeAddress(state, graph, fault.nodes[0]) }, "Values and script →");
  const centre = isLowered(fault) ? [fault.nodes.includes(state.node) ? state.node : fault.nodes[0]] : fault.nodes;
  return element(
    "div",
    { class: "card fault-card" },
    element(
      "div",
      { class: "beside" },
      neighbourhood(state, graph, centre),
      element("div", {}, element("h3", {}, verdict, faultTitle(fault)), faint(standing), definitions(facts.filter(Boolean)), more),
    ),
    full && [fault.sample && [element("h3", {}, "Values"), pictures(fault.sample)], script],
  );
}

function graphView(state, graph) {
  const card = (fault) => faultCard(state, graph, fault, !fault.nodes.length || !graph.model);
  return element(
    "section",
    { class: "graph" },
    element(
      "div",
      { class: "card" },
      element("h2", {}, caseLink(state, graph.at), ` on ${graph.on}: ${graph.verdict}`),
      remarks([graph.column]),
      definitions(graph.overview),
      errorPlot(state, graph),
    ),
    pagedList(`sections ${DATA.graphs.indexOf(graph)}`, graph.faults, card, 6),
  );
}

function modelsView(state, { marks }) {
  const graphs = DATA.graphs.filter((graph) => graph.model && marks[graph.column][graph.at] >= 0);
  const rank = (graph) => WORST_FIRST.indexOf(marks[graph.column][graph.at]);
  graphs.sort((a, b) => rank(a) - rank(b) || b.faults.length - a.faults.length);
  return graphs.length ? pagedList("sections", graphs, (graph) => graphView(state, graph), 4) : nothing(state, "No model");
}

function nodeView(state) {
  const graph = DATA.graphs.find((each) => CASES[each.at].id === state.case && each.on === state.on);
  const node = graph?.trace.find((each) => each.name === state.node);
  const fault = graph && faultOf(graph, state.node);
  if (!node && !fault) return missing(state, `the node ${state.node} of ${state.case} on ${state.on}`);
  const why = whyUnjudged(graph, state.node);
  const measures = node ? measuresOf(graph, node).map((each) => ["error", each]) : [];
  const plain = () => {
    const verdict = why ? `not judged: ${why}` : "not at fault";
    const facts = definitions([["verdict", verdict], ...measures]);
    return element("div", { class: "card beside" }, neighbourhood(state, graph, [node.name]), facts);
  };
  return [
    link(state, state.tab === "models" ? {} : { case: state.case }, `← ${state.case} on ${graph.on}`),
    element("h2", { class: "subject" }, state.node, node && element("span", { class: "faint" }, ` ${node.kind}, node ${node.at + 1} of ${graph.total}`)),
    fault ? faultCard(state, graph, fault, true, measures) : plain(),
    node && element("div", { class: "card" }, errorPlot(state, graph, node)),
  ];
}
