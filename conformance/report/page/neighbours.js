// Some nodes of a graph drawn with their neighbours, from the top down.

const MOST_DRAWN = 12;
const MOST_BESIDE = 4; // on each side of a node

function neighbourhood(state, graph, names) {
  const own = graph.trace.filter((node) => names.includes(node.name)).slice(0, MOST_DRAWN);
  if (!own.length) return null;
  const near = own.flatMap((node) => [
    ...graph.trace.filter((each) => node.reads?.includes(each.at)).slice(0, MOST_BESIDE),
    ...graph.trace.filter((each) => each.reads?.includes(node.at)).slice(0, MOST_BESIDE),
  ]);
  const nodes = graph.trace.filter((node) => own.includes(node) || near.includes(node));
  const ports = (key, kind) => [...new Set(own.flatMap((node) => node[key] ?? []))].slice(0, MOST_BESIDE).map((name) => ({ name, kind, port: true }));
  const [inputs, outputs] = [ports("inputs", "input"), ports("outputs", "output")];
  const boxes = [...inputs, ...nodes, ...outputs];
  const sources = (box) => {
    if (box.port) return outputs.includes(box) ? own.filter((node) => node.outputs?.includes(box.name)) : [];
    return [...inputs.filter(({ name }) => box.inputs?.includes(name)), ...nodes.filter(({ at }) => box.reads?.includes(at))];
  };
  const depths = new Map();
  for (const box of boxes) depths.set(box, Math.max(-1, ...sources(box).map((each) => depths.get(each))) + 1);
  const rows = grouped(boxes, (box) => depths.get(box));
  const [wide, high, across, down] = [144, 40, 154, 62];
  const width = across * Math.max(2, ...[...rows.values()].map((row) => row.length)) - (across - wide) + 4;
  const centre = (box) => {
    const row = rows.get(depths.get(box));
    return [width / 2 + across * (row.indexOf(box) - (row.length - 1) / 2), 2 + down * depths.get(box)];
  };
  const edge = (from, to) => {
    const [[x1, y1], [x2, y2]] = [centre(from), centre(to)];
    // One that passes a row goes around it.
    const bend = depths.get(to) - depths.get(from) > 1 ? 0.85 * wide : 0;
    const side = bend ? 0.35 * wide : 0;
    const d = `M${x1 + side} ${y1 + high}C${x1 + bend} ${y1 + high + 12} ${x2 + bend} ${y2 - 16} ${x2 + side} ${y2 - 4}`;
    return [shape("path", { class: "edge", d }), shape("path", { class: "arrow", d: `M${x2 + side} ${y2}l-4 -7h8z` })];
  };
  const drawn = (box) => {
    const [x, y] = centre(box);
    const fault = !box.port && faultOf(graph, box.name);
    const unjudged = !box.port && whyUnjudged(graph, box.name);
    const parts = [
      shape("title", {}, `${box.name} (${box.kind})${fault ? ", at fault" : unjudged ? ", not judged" : ""}`),
      shape("rect", { x: x - wide / 2, y, width: wide, height: high, rx: box.port ? 20 : 6 }),
      shape("text", { x, y: y + 17, class: "kind" }, fault ? (fault.known ? "◆ " : "✕ ") : unjudged ? "○ " : "", clipped(box.kind, 17)),
      shape("text", { x, y: y + 32 }, box.name.length > 20 ? `…${box.name.slice(-19)}` : box.name),
    ];
    if (box.port) return shape("g", { class: "node port" }, parts);
    const look = fault ? `faulty ${faultColour(fault)}` : unjudged ? "unjudged" : "";
    return shape("a", { class: `node ${look}`, href: nodeAddress(state, graph, box.name) }, parts);
  };
  const height = down * (rows.size - 1) + high + 4;
  const drawing = shape("svg", { class: "nodes", width, height }, boxes.map((box) => sources(box).map((from) => edge(from, box))), boxes.map(drawn));
  return element("div", { class: "scroll drawing" }, drawing);
}
