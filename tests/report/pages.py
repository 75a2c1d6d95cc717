"""A page in Chromium, and what its tabs must show, counted from the lines of its run files."""

import json
import re
from collections import Counter
from types import SimpleNamespace
from urllib.parse import urlencode

JUDGED = ("pass", "known", "fail")
# Goes to an address, clicks through the tabs, and returns what each shows.
READ_TABS = """
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const texts = (selector, within) => all(selector, within).map((each) => each.textContent);
const unfold = (selector) => { while (all(selector).length) all(selector)[0].click(); };
const read = {
  grid() {
    unfold("#grid [aria-expanded=false]");
    const cell = (a) => a && [a.title, a.textContent, a.className];
    const cells = (row) => all("td:not(.share)", row).map((td) => cell(td.querySelector("a")));
    return all("#grid tbody tr").map((row) => [row.firstChild.textContent, cells(row)]);
  },
  causes: () => all("#main section").map((each) => [
    texts("h2 > span", each), all("li", each).map((row) => texts(".number, a, b", row)),
  ]),
  cases: () => all("#main li").map((row) => [texts("a", row)[0], texts(".badge", row)]),
  sweep: () => all("canvas").map((each) => each.ariaLabel),
  models: () => texts(".graph h2"),
  timing: () => texts("#main li a"),
};
const found = {};
go(arguments[0]);
for (const [tab, reader] of Object.entries(read)) {
  if (!document.getElementById(`tab-${tab}`)) continue;
  document.getElementById(`tab-${tab}`).click();
  unfold(".more:not([hidden])");
  found[tab] = {shown: reader(), cards: texts(".status .title"), empty: texts(".empty")};
}
return found;
"""


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def open(self, path, **state):
        self.driver.get(f"{path.as_uri()}#{urlencode(state, doseq=True)}".removesuffix("#"))
        self.settle()

    def resize(self, width, height=900):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def value(self, expression, *args):
        return self.driver.execute_script(f"return {expression}", *args)

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def texts(self, selector):
        return self.value(
            "[...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector
        )

    def wait(self, expression):
        from selenium.webdriver.support.wait import WebDriverWait

        WebDriverWait(self.driver, 30, 0.02).until(lambda _: self.value(expression))

    def settle(self):
        self.wait("document.querySelector('#main > div').dataset.address === location.hash")

    def click(self, selector, text=None):
        self.all(selector)[0 if text is None else self.texts(selector).index(text)].click()

    def back(self):
        self.driver.back()
        self.settle()

    def press(self, *keys):
        from selenium.webdriver import ActionChains, Keys

        ActionChains(self.driver, 0).send_keys(*(getattr(Keys, k, k) for k in keys)).perform()

    def tab_to(self, selector):
        for _ in range(60):
            self.press("TAB")
            if self.value("document.activeElement.matches(arguments[0])", selector):
                return
        raise AssertionError(f"the Tab key does not reach {selector}")


def lines_of(*paths):
    """The results, each with its `family` and the `titles` that its failures go by."""
    for path in paths:
        header, *lines, _ = map(json.loads, path.read_text().splitlines())
        families = {op: name for name, ops in header["families"].items() for op in ops}
        ledgers = {each["name"]: each["ledger"] for each in header["backends"]}
        for line in lines:
            titles = {
                (each["check"], title)
                for each in line.get("failures", ())
                for title in [ledgers[line["backend"]][k]["title"] for k in each.get("entries", ())]
                or each.get("causes", ())
            }
            yield SimpleNamespace(**line, family=families[line["op"]], titles=titles)


def gradient_of(line):
    """Nothing if the case has none. That of a case that was not tested is not tested either."""
    return line.checks.get("gradient", line.verdict if line.features["grad"] else "")


def judged_alone(lines):
    """Each line with its `column`, and the status of the case and of its gradient."""
    return [outcome(each, each.backend, each.verdict, gradient_of(each)) for each in lines]


def outcome(line, column, case, gradient):
    return SimpleNamespace(**vars(line), column=column, cases=case, gradients=gradient)


def filters_for(results):
    """One of each kind, as the address has it, and which results it must leave."""
    ops = sorted({each.op for each in results})[:2]
    first, last = results[0], results[-1]
    dtype = last.features["dtype"]
    yield {}, lambda r, what: True
    yield {"op": ops}, lambda r, what: r.op in ops
    yield {"q": " ".join(ops).upper()}, lambda r, what: r.op in ops
    yield {"family": last.family}, lambda r, what: r.family == last.family
    yield (
        {"q": last.family, "op": first.op},
        lambda r, what: r.family == last.family or r.op == first.op,
    )
    yield {"backend": last.column}, lambda r, what: r.column == last.column
    yield {"q": first.case}, lambda r, what: first.case in r.case
    yield {"q": f"dtype={dtype}"}, lambda r, what: r.features["dtype"] == dtype
    yield {"where": f"dtype={dtype}"}, lambda r, what: r.features["dtype"] == dtype
    yield {"q": "grad=true"}, lambda r, what: r.features["grad"]
    yield {"q": "no-such-word"}, lambda r, what: False
    statuses = sorted({r.cases for r in results} | {r.gradients for r in results} - {""})
    for some in (*([each] for each in statuses), statuses[::2]):
        yield {"status": some}, lambda r, what, some=some: getattr(r, what) in some
    yield (
        {"status": first.cases, "backend": first.column, "op": first.op},
        lambda r, what: (getattr(r, what), r.column, r.op) == (first.cases, first.column, first.op),
    )
    for title in sorted({title for each in results for _, title in each.titles})[:1]:
        yield {"q": title}, lambda r, what, title=title: title in titles_of(r, what)


def titles_of(result, what):
    return {title for check, title in result.titles if what == "cases" or check == "gradient"}


def counts_in(words):
    pairs = re.findall(r"(\d[\d,]*) (\D+?)(?=, \d|$)", words)
    return Counter({label: int(count.replace(",", "")) for count, label in pairs})


def check_tabs(browser, page, results, check_more=lambda tabs, chosen, what: None):
    """Under every filter, for cases and for gradients. `check_more` is for a page's own tab."""
    browser.open(page)
    for what in ("cases", "gradients")[: 1 + any(each.gradients for each in results)]:
        for state, keeps in filters_for(results):
            chosen = [each for each in results if getattr(each, what) and keeps(each, what)]
            address = urlencode({"tab": "backends", "count": what, **state}, doseq=True)
            tabs = browser.driver.execute_script(READ_TABS, f"#{address}")
            columns = list(dict.fromkeys(each.column for each in results))
            columns = [state["backend"]] if "backend" in state else columns
            try:
                _check(tabs, chosen, what, columns, state.get("status"))
                check_more(tabs, chosen, what)
            except AssertionError as error:
                error.add_note(f"counting {what}, under {state}")
                raise


def _check(tabs, chosen, what, columns, statuses):
    wanted = Counter(getattr(each, what) for each in chosen)
    for tab in tabs.values():
        cards = counts_in(", ".join(each[1:] for each in tab["cards"]))
        picked = [statuses] if isinstance(statuses, str) else statuses or cards
        assert Counter({label: cards[label] for label in picked}) == wanted
        if not chosen:
            assert not tab["shown"] and "matches" in tab["empty"][0]
    if chosen:
        _check_grid(dict(tabs["grid"]["shown"]), chosen, what, columns)
        _check_cases(tabs["cases"]["shown"], chosen, what)
        _check_causes(tabs["causes"]["shown"], chosen, what, wanted)


def _check_grid(rows, chosen, what, columns):
    groups = {f"all {what}": chosen}
    for each in chosen:
        groups.setdefault(each.family, []).append(each)
        groups.setdefault(each.op, []).append(each)
    assert rows.keys() == groups.keys()
    for name, cells in rows.items():
        shown = [counts_in(cell[0]) if cell else Counter() for cell in cells]
        wanted = [Counter(getattr(r, what) for r in groups[name] if r.column == c) for c in columns]
        assert (shown if len(columns) > 1 else [sum(shown, Counter())]) == wanted, name
        for (_, text, look), counts in (pair for pair in zip(cells, shown, strict=True) if pair[0]):
            figures = list(map(int, re.findall(r"\d+", text)))
            worst = next((count for label, count in counts.items() if label != "pass"), 0)
            assert figures in (list(counts.values()), [worst])
            if counts.keys() & {"open", "unsupported", "skipped", "not compared", "never judged"}:
                assert "pass" not in look


def _check_cases(rows, chosen, what):
    shown = Counter()
    for case, badges in rows:
        for badge in badges:
            label, _, who = badge[1:].partition(" on ")
            many = re.fullmatch(r"(\d+) backends", who)
            shown[case, label] += int(many[1]) if many else who.count(", ") + 1
    assert shown == Counter(
        (each.case.replace("\n", r"\n"), getattr(each, what)) for each in chosen
    )


def _check_causes(sections, chosen, what, wanted):
    listed = {badge[1:]: int(count.split()[0]) for (badge, count), _ in sections}
    # These need no cause. A gradient that was hidden by a wrong result may have none of its own.
    plain = {"pass", "agree", "unchanged", *["not compared", "coverage lost"] * (what != "cases")}
    assert Counter({k: listed[k] for k in listed.keys() - plain}) == Counter(
        {k: wanted[k] for k in wanted.keys() - plain}
    )
    causes = Counter(title for each in chosen for title in titles_of(each, what))
    shown = Counter()
    for count, title, _ in (row for _, rows in sections for row in rows):
        shown[title] += int(count.split()[0])
    assert {title: shown[title] for title in causes} == causes
