// A failure in full: its case, and the expected values, the actual ones and the error as pictures.

function picture(caption, sample, values, colour, marked) {
  const axes = sample.size.flatMap((length, axis) => (length > 1 ? [axis] : []));
  const across = axes.at(-1);
  const down = axes.at(-2);
  const [height, width] = [down, across].map((axis) => sample.size[axis] ?? 1);
  const label = (axis, k) => element("th", {}, axis === undefined ? "" : sample.start[axis] + k);
  const cell = (k) => {
    const value = values[k];
    const finite = typeof value === "number";
    const outside = marked && sample.outside[k] === "1";
    const style = `background: ${finite ? colour(value) : "var(--odd)"}`;
    return element("td", { style, title: value, class: outside ? "outside" : null }, finite ? brief(value) : value);
  };
  const rows = range(height).map((i) => element("tr", {}, label(down, i), range(width).map((j) => cell(i * width + j))));
  const head = element("tr", {}, element("th"), range(width).map((j) => label(across, j)));
  const table = element("table", { class: "picture" }, head, rows);
  return element("figure", {}, element("figcaption", {}, caption), element("div", { class: "scroll" }, table));
}

function brief(value) {
  const size = Math.abs(value);
  return size && (size < 1e-3 || size >= 1e5) ? value.toExponential(1).replace("+", "") : String(size < 1 ? +value.toFixed(3) : value);
}

function pictures(sample) {
  const finite = (values) => values.filter((value) => typeof value === "number");
  const mixed = (colour, percent) => `color-mix(in srgb, var(${colour}) ${percent}%, var(--paper))`;
  // One scale for both, so that equal values have equal colours.
  const both = finite([...sample.expected, ...sample.actual]);
  const [low, high] = [Math.min(...both), Math.max(...both)];
  const shade = (value) => mixed("--link", 6 + (40 * (value / 2 - low / 2)) / (high / 2 - low / 2 || 1));
  const largest = Math.max(...finite(sample.error).map(Math.abs)) || 1;
  const tint = (value) => mixed(value > 0 ? "--red" : "--link", 45 * (Math.abs(value) / largest));
  const slices = sample.start.map((first, axis) => (sample.size[axis] > 1 ? `${first}:${first + sample.size[axis]}` : first));
  return [
    element(
      "div",
      { class: "pictures" },
      picture("expected", sample, sample.expected, shade, false),
      picture("actual", sample, sample.actual, shade, true),
      picture("error", sample, sample.error, tint, true),
    ),
    faint(`[${slices.join(", ")}] of shape [${sample.shape.join(", ")}]. Framed elements lie outside what is allowed.`),
  ];
}

function example(heading, point) {
  const { call, region, log, sample } = point.example ?? {};
  return element(
    "div",
    { class: "card example" },
    element("h3", {}, heading),
    definitions([
      ["case", code(call)],
      ["check", point.aspect],
      ["seen", code(point.detail)],
      ["where", region],
      ["log", code(log)],
      ["reproduce", point.command && commandLine(point.command)],
    ]),
    sample && pictures(sample),
  );
}
