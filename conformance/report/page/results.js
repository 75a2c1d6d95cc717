// The data that data.py wrote, and the results that the filters choose of it.
// A result is one case in one column. Every tab draws the same choice, so all agree.

const DATA = JSON.parse(byId("data").textContent);
const { statuses: STATUSES, columns: COLUMNS, topics: TOPICS, texts: TEXTS } = DATA;
const OPS = DATA.ops.map(([name, family]) => ({ name, family }));
const CASES = DATA.cases.map(([id, op, features], at) => ({ id, op: OPS[op], features, at }));
const FEATURES = DATA.features.map(([key, value]) => `${key}=${value}`);
const FAMILIES = grouped([...OPS].sort((a, b) => natural(a.family, b.family) || natural(a.name, b.name)), (op) => op.family);
const POINT = 4; // numbers

// Below zero where the column lacks the case, or the case has no gradient.
function statusOf(column, at, what) {
  return COLUMNS[column][what].charCodeAt(at) - 97;
}

const isUnjudged = (status) => STATUSES[status].tone === "skip";

function pointOf(topic, place) {
  const [at, aspect, detail, command] = topic.points.slice(POINT * place, POINT * (place + 1));
  const { id } = CASES[at];
  const quoted = /[^\w@%+=:,./-]/.test(id) ? `'${id.replaceAll("'", `'"'"'`)}'` : id;
  return {
    topic,
    place,
    at,
    aspect: TEXTS[aspect],
    detail: TEXTS[detail],
    command: TEXTS[command].replace(/^conformance explain ''/, () => `conformance explain ${quoted}`),
    example: topic.examples[place],
  };
}

// An untested gradient says nothing of its case. An untested case leaves its gradient untested too.
function bearsOn(topic, place, what) {
  const ofGradient = TEXTS[topic.points[POINT * place + 1]].startsWith("gradient");
  if (!isUnjudged(topic.status)) return ofGradient || what === "cases";
  const hasStatus = (kind) => statusOf(topic.column, topic.points[POINT * place], kind) === topic.status;
  return hasStatus(what) && (ofGradient ? what === "gradients" : hasStatus("cases"));
}

// For each column, whether each case has the word: in its id, its parameters, or its causes there.
function having(word) {
  const holds = (text) => text.toLowerCase().includes(word);
  const fits = word.includes("=") ? (text) => text.toLowerCase() === word : (text) => holds(text.slice(text.indexOf("=")));
  const [features, texts] = [FEATURES.map(fits), TEXTS.map(holds)];
  const own = Uint8Array.from(CASES, (each) => holds(each.id) || holds(each.op.family) || each.features.some((k) => features[k]));
  return (what) => {
    const found = COLUMNS.map(() => own.slice());
    for (const topic of TOPICS) {
      const named = holds(topic.title) || holds(topic.text);
      for (let k = 0; k < topic.points.length; k += POINT) {
        if ((named || texts[topic.points[k + 2]]) && bearsOn(topic, k / POINT, what)) found[topic.column][topic.points[k]] = 1;
      }
    }
    return found;
  };
}

// Operators and families are alternatives, whether picked or typed. Every other word must hold.
function inScope(state) {
  const words = state.q.toLowerCase().split(/\s+/).filter(Boolean);
  const namesOf = (op) => [op.name.toLowerCase(), op.family.toLowerCase()];
  const typed = words.filter((word) => OPS.some((op) => namesOf(op).includes(word)));
  const picks = (op) => state.op.includes(op.name) || state.family.includes(op.family) || namesOf(op).some((each) => typed.includes(each));
  const ops = new Set(typed.length + state.op.length + state.family.length ? OPS.filter(picks) : OPS);
  const features = state.where.map((each) => FEATURES.indexOf(each));
  return {
    cases: CASES.filter((each) => ops.has(each.op) && features.every((k) => each.features.includes(k))),
    words: words.filter((word) => !typed.includes(word)).map(having),
  };
}

function choose(state) {
  const what = state.count === "gradients" ? "gradients" : "cases";
  const columns = range(COLUMNS.length).filter((k) => !state.backend.length || state.backend.includes(COLUMNS[k].name));
  const wanted = STATUSES.map(({ label }) => !state.status.length || state.status.includes(label));
  const { cases, words } = inScope(state);
  const marks = COLUMNS.map(() => new Int8Array(CASES.length).fill(-1));
  const offered = {}; // the counts before the filter on status
  for (const kind of ["cases", "gradients"]) {
    const counts = (offered[kind] = STATUSES.map(() => 0));
    const masks = words.map((each) => each(kind));
    for (const column of columns) {
      for (const { at } of cases) {
        const status = statusOf(column, at, kind);
        if (status < 0 || (masks.length && !masks.every((mask) => mask[column][at]))) continue;
        counts[status] += 1;
        if (kind === what && wanted[status]) marks[column][at] = status;
      }
    }
  }
  return {
    what,
    columns,
    marks,
    offered,
    counts: offered[what].map((count, status) => count * wanted[status]),
    cases: cases.filter(({ at }) => columns.some((column) => marks[column][at] >= 0)),
  };
}

// The places of the topic's points that are about chosen results.
function chosenPlaces(topic, chosen) {
  const marks = chosen.marks[topic.column];
  return range(topic.points.length / POINT).filter((k) => marks[topic.points[POINT * k]] >= 0 && bearsOn(topic, k, chosen.what));
}

// The statuses from the worst to the best. What was not judged is worse than a pass.
const WORST_FIRST = ["fail", "known", "note", "skip", "pass"].flatMap((tone) =>
  range(STATUSES.length).filter((status) => STATUSES[status].tone === tone),
);

function mark(status) {
  return element("span", { class: `mark ${STATUSES[status].colour}`, "aria-hidden": true }, STATUSES[status].mark);
}

function badge(status, text = STATUSES[status].label) {
  return element("span", { class: "badge", title: STATUSES[status].meaning }, mark(status), text);
}

function inWords(counts) {
  return counts.flatMap((count, status) => (count ? [`${figure(count)} ${STATUSES[status].label}`] : [])).join(", ");
}

function bar(counts) {
  const part = (count, status) =>
    count > 0 && element("span", { class: `${STATUSES[status].colour} ${STATUSES[status].tone}`, style: `flex: ${count}` });
  return element("span", { class: "bar" }, counts.map(part));
}

function remarks(columns) {
  return columns.flatMap((column) => COLUMNS[column].remarks.map((text) => element("p", { class: "warning" }, text)));
}
