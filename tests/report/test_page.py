"""The HTML page, used in Chromium as a reader uses it."""

import json
import math
import os
import random
import re
import shlex
import shutil
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from commands import GRADIENT_CASES, PASSED, adapter, command, failure, result, run_of, save
from graph.tiny import BEND, DATA, save_net, write_adapter
from pages import (
    JUDGED,
    Browser,
    check_tabs,
    counts_in,
    gradient_of,
    judged_alone,
    lines_of,
    outcome,
)
from support import Project

pytestmark = pytest.mark.runtimes

NAME = "</script><img src=x onerror=document.title=1>'|\n"
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-ipc-flooding-protection"
)
MORE_CASES = f"""
  - {json.dumps({"name": NAME, "op": "abs", "x": [3], "dtype": "float64"})}
  - {{name: b, op: relu, x: [4], grad: true, matrix: {{dtype: [float32, float64, float16]}}}}
  - {{name: c, op: abs, x: [4], grad: true, matrix: {{dtype: [float32, float16]}}}}
"""
KERNELS = """
def relu(x):
    if x.dtype == np.float16: raise NotImplementedError("no half kernel")
    return np.maximum(x, 0)

def relu_grad(x, dout):
    return dout * (x > 0) + (x.dtype == np.float64)

def abs(x):
    return np.abs(x) + (x.dtype == np.float64)
"""
TIMED = """
import time
import numpy as np

now = [0.0]
time.perf_counter = lambda: now[0]

def relu(x, case_id):
    now[0] += {"relu/slow": 6, "relu/fast": 1}.get(case_id, 2) / 1000 if NEW else 0.002
    return np.maximum(x, 0)

def abs(x):
    return np.abs(x) + NEW
"""
FAMILIES = {"activations": ["gelu", "relu"], "pooling": ["avg_pool2d", "max_pool2d"]}
FAMILIES["unary"] = [f"unary{k}" for k in range(21)]


@pytest.fixture(scope="module")
def driver():
    from selenium import webdriver

    chromium, chromedriver = shutil.which("chromium"), shutil.which("chromedriver")
    assert chromium and chromedriver, "install chromium and chromium-driver"
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    for flag in [*FLAGS.split(), *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(chromedriver)) as started:
        yield started


@pytest.fixture
def browser(driver):
    made = Browser(driver)
    driver.get("about:blank")
    made.resize(1280)
    yield made
    assert driver.get_log("browser") == []
    assert made.value("performance.getEntriesByType('resource')") == []


def board(backends=17):
    """Every verdict, of cases and of gradients. The first backend has no gradients at all."""
    chance = random.Random(0)
    for backend in (f"runtime{k}@1.{k}" for k in range(backends)):
        for op in (op for ops in FAMILIES.values() for op in ops):
            count = int(backend.startswith("runtime0")) if op.startswith("unary") else 4
            for name in range(count):
                features = {"dtype": ("float32", "float16")[name % 2], "grad": name % 4 < 3}
                made = outcome_by(chance, backend, features["grad"], op.endswith("pool2d"))
                yield replace(made, case=f"{op}/c{name}x", op=op, features=features)


def outcome_by(chance, backend, grad, can_fail):
    new, old = {"causes": ["slips"]}, {"entries": ("known.yaml:3",)}
    gradient = "unsupported" if backend.startswith("runtime0") else "pass"
    gap = {"reason": "no gradients"} if grad and gradient != "pass" else {}
    usual = {"backend": backend, "digest": "0" * 16, "gradient": grad and gradient, **gap}
    opened = {"verdict": "open", "checks": PASSED | {"values": "open"}, "reason": "a tie"}
    options = [
        *[result(**usual)] * 5,
        result("a", failure(**old), **usual),
        result(**usual | {"verdict": "unsupported", "checks": {}, "reason": "no kernel"}),
        *[result(**usual | opened)] * (not grad),
        *[result("a", failure(**new), **usual)] * can_fail,
        *[result("a", failure("gradient", **old), **usual)] * (grad and not gap),
    ]
    return chance.choice(options)


def render(folder, name, *words, exits=1):
    command(folder, *words, "--format", "html", "-o", f"{name}.html", exits=exits)
    return folder / f"{name}.html"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("pages"))
    folder = project.path
    project.write("cases.yaml", GRADIENT_CASES + MORE_CASES)
    project.write("npu/adapter.py", adapter(shift=0) + KERNELS)
    project.write("npu/backend.yaml", "note: <i>A model</i>, not the hardware.")
    for name, exits in (("reference", 0), ("./npu", 1)):
        command(folder, "run", "cases.yaml", "-b", name, "--out", f"{name}.jsonl", exits=exits)
    render(folder, "gate", "report", "reference.jsonl", "npu.jsonl")
    render(folder, "regress", "regress", "reference.jsonl", "npu.jsonl")
    render(folder, "diff", "diff", "./npu", "reference", "cases.yaml", "--out", "diff.jsonl")

    project.write("k.py", adapter(first="if size[0] == 3 and x.shape[-1] == 5: x = x + 1"))
    sweep = ["--up-to", 6, "-k", "linear and not align and not bilinear and not trilinear"]
    command(folder, "sweep", "-b", "k.py", *sweep, "--out", "sweep.jsonl", exits=1)
    render(folder, "sweep", "report", "sweep.jsonl")

    save_net(folder / "net.onnx", bend=BEND)
    np.save(folder / "x.npy", DATA)
    for name, bugs in (("good", ""), ("bent", "Tanh"), ("fusing", "fusion")):
        write_adapter(folder, name, bugs)
    backends = "-b", "good.py", "-b", "bent.py", "-b", "fusing.py"
    command(folder, "run", "net.onnx", "--input", "x.npy", *backends, "--out", "m.jsonl", exits=1)
    render(folder, "model", "report", "m.jsonl")

    for new, name in enumerate(("old.py", "new.py")):
        project.write(name, f"NEW = {new}\n{TIMED}")
    cases = [{"name": each, "op": "relu", "x": [3]} for each in ("same", "slow", "fast")]
    project.write("t.json", json.dumps({"cases": [*cases, {"name": "off", "op": "abs", "x": [3]}]}))
    render(folder, "time", "diff", "old.py", "new.py", "t.json", "--time", "--out", "time.jsonl")

    save(folder / "all.jsonl", run_of(*board(), families=FAMILIES))
    render(folder, "all", "report", "all.jsonl")
    return folder


def test_a_failing_gate_agrees_with_its_run_files(browser, home):
    results = judged_alone(lines_of(home / "reference.jsonl", home / "npu.jsonl"))
    assert {("pass", "unsupported"), ("fail", "fail"), ("fail", "pass")} <= {
        (each.cases, each.gradients) for each in results
    }
    check_tabs(browser, home / "gate.html", results)


def test_all_backends_at_once_agree_with_the_run_file(browser, home):
    results = judged_alone(lines_of(home / "all.jsonl"))
    assert {each.cases for each in results} == {*JUDGED, "open", "unsupported"}
    check_tabs(browser, home / "all.html", results)


def test_a_diff_agrees_with_its_run_file(browser, home):
    words = {"pass": "agree", "fail": "reference is right", "unsupported": "not compared", "": ""}
    results = [
        outcome(each, "npu and reference", words[each.verdict], words[gradient_of(each)])
        for each in lines_of(home / "diff.jsonl")
        if each.backend == "npu"
    ]
    check_tabs(browser, home / "diff.html", results)


def test_a_regression_agrees_with_its_run_files(browser, home):
    def change(old, new, direction):
        state = gradient_of(new) if direction == "gradient" else new.checks.get("values", "lacking")
        if state == "pass":
            return "unchanged" if old.outputs[direction] == new.outputs[direction] else "drift"
        return state and ("newly failing" if state == "fail" else "coverage lost")

    order = ["newly failing", "coverage lost", "drift", "unchanged", ""]
    olds, results = {each.case: each for each in lines_of(home / "reference.jsonl")}, []
    for new in lines_of(home / "npu.jsonl"):
        both = [change(olds[new.case], new, each) for each in ("forward", "gradient")]
        results.append(outcome(new, "reference -> npu", min(both, key=order.index), both[1]))
    check_tabs(browser, home / "regress.html", results)


def test_a_sweep_agrees_with_its_run_file(browser, home):
    def check_maps(tabs, chosen, what):
        shown = sum((counts_in(each) for each in tabs["sweep"]["shown"]), Counter())
        assert shown == Counter(getattr(each, what) for each in chosen)

    results = judged_alone(lines_of(home / "sweep.jsonl"))
    check_tabs(browser, home / "sweep.html", results, check_maps)


def test_a_model_agrees_with_its_run_file(browser, home):
    def check_models(tabs, chosen, what):
        wanted = [f"model/net on {each.backend}: {each.verdict}" for each in chosen]
        assert sorted(tabs["models"]["shown"]) == sorted(wanted)

    results = judged_alone(lines_of(home / "m.jsonl"))
    check_tabs(browser, home / "model.html", results, check_models)


def timings_of(home):
    return json.loads((home / "time.jsonl").read_text().splitlines()[-1])["timings"]


def test_a_timing_diff_agrees_with_its_run_file(browser, home):
    def check_timings(tabs, chosen, what):
        assert sorted(tabs["timing"]["shown"]) == sorted(each.case for each in chosen)

    def status(line):
        slow = any((t["case"], t["verdict"]) == (line.case, "slower") for t in timings_of(home))
        return "old is right" if line.verdict == "fail" else "new is slower" if slow else "agree"

    lines = (each for each in lines_of(home / "time.jsonl") if each.backend == "new")
    results = [outcome(each, "old and new", status(each), "") for each in lines]
    check_tabs(browser, home / "time.html", results, check_timings)


def test_from_the_grid_to_a_cause_to_pictures_to_a_case(browser, home):
    browser.open(home / "gate.html", op="interpolate")
    browser.click("#grid td a", "✕3")
    assert "npu: <i>A model</i>, not the hardware." in browser.texts("#main .warning")
    browser.click("#main a", "asymmetric-coordinates")
    assert browser.texts(".example h3 a") == ["interpolate/a[size=[3]]"]
    assert browser.texts("figcaption") == ["expected", "actual", "error"]
    cells = [float(cell.get_attribute("title")) for cell in browser.all(".picture td")]
    expected, actual, error = cells[:6], cells[6:12], cells[12:]
    differences = [got - right for got, right in zip(actual, expected, strict=True)]
    assert error == pytest.approx(differences, rel=0.06)
    assert len(browser.all(".picture td.outside")) == 12
    browser.click(".points a", "interpolate/a[size=[8]]")
    badges = ["✓pass", "✓gradient: pass", "✕fail", "✓gradient: pass"]
    assert browser.texts(".verdicts .badge") == badges
    browser.back()
    assert browser.texts("#main h2") == ["asymmetric-coordinates"]


@pytest.mark.parametrize("name", ["regress", "diff"])
def test_comparisons_lead_to_their_causes(browser, home, name):
    browser.open(home / f"{name}.html")
    browser.click("#grid td a")
    browser.click("#main a", "asymmetric-coordinates")
    assert len(browser.all(".picture")) == 3
    browser.click("#tabs a", "Summary")
    assert "asymmetric-coordinates" in browser.all("#summary")[0].text


def test_an_untested_gradient_is_no_untested_case_and_no_pass(browser, home):
    browser.open(home / "gate.html", tab="cases", backend="npu", op="abs", q="grad=true")
    assert browser.texts("#main .aside") == ["gradient not judged"] * 2
    assert browser.texts(".switch a") == ["Cases 2 of 2 judged", "Gradients 0 of 2 judged"]
    browser.click("#tab-causes")
    assert "no cause to tell of: 2 pass" in browser.texts(".empty")[0]
    browser.click("#tab-cases")
    browser.click("#count-gradients")
    assert [each[1:] for each in browser.texts("#main .badge")] == ["unsupported"] * 2
    browser.click("#tab-grid")
    assert "grad" not in browser.texts("#by option")


def test_families_fold_open_with_the_worst_first_and_statuses_are_told_apart(browser, home):
    browser.open(home / "all.html")
    assert browser.texts("#grid tbody th")[:2] == ["all cases", "pooling"]
    assert len(browser.texts("#grid tbody th")) == 4
    browser.click("#fold-pooling")
    failing = Counter(each.op for each in lines_of(home / "all.jsonl") if each.verdict == "fail")
    assert browser.texts("#grid th.inner") == [op for op, _ in failing.most_common()]
    meanings = " ".join(browser.texts(".status"))
    assert "known Wrong, as a ledger" in meanings and "open It ran, but" in meanings
    # Of every status that each kind of page can have.
    for name in ("all", "regress", "time"):
        browser.open(home / f"{name}.html")
        for scheme in ("dark", "light"):
            media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
            browser.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
            looks = browser.value("STATUSES.map(s => [colourOf(s.colour), s.mark, s.meaning])")
            colours, marks, meanings = zip(*looks, strict=True)
            assert len(set(colours)) == len(set(marks)) == len(looks) and all(colours + meanings)


def test_hostile_names_stay_text_and_the_command_is_copied(browser, home):
    from selenium.webdriver import Keys

    browser.open(home / "gate.html", tab="cases")
    browser.all("#search")[0].send_keys("ONERROR img")
    shown = f"abs/{NAME[:-1]}\\n"
    browser.click("#main li a", shown)
    assert browser.texts("#main h2") == [shown]
    assert browser.all("img, i") == []
    assert browser.driver.title == "Conformance of reference, npu"

    browser.open(home / "gate.html", case="interpolate/a[size=[7]]")
    browser.click(".copy")
    browser.wait("document.querySelector('.copy').textContent === 'Copied'")
    browser.click("#tab-grid")
    browser.all("#search")[0].send_keys(Keys.CONTROL, "v")
    words = shlex.split(browser.all("#search")[0].get_attribute("value"))
    assert words[:3] == ["conformance", "explain", "interpolate/a[size=[7]]"]
    assert "asymmetric-coordinates" in command(home, *words[1:], exits=(0, 1)).stdout


def test_links_outlive_the_page(browser, home):
    browser.open(home / "all.html", backend="runtime1@1.1", status="known", tab="causes")
    browser.click("#main a", "old bug")
    cause, listed = browser.value("location.hash"), browser.texts(".points a")
    browser.click(".points a")
    case = browser.value("location.hash")
    fewer = [each for each in board(3) if not each.backend.startswith("runtime0")]
    save(home / "anew.jsonl", run_of(*reversed(fewer), families=FAMILIES))
    anew = render(home, "anew", "report", "anew.jsonl").as_uri()
    browser.driver.get(anew + cause)
    assert browser.texts("#main h2") == ["old bug"]
    assert sorted(browser.texts(".points a")) == sorted(listed)
    browser.driver.get(anew + case)
    browser.settle()
    assert browser.texts("#main h2") == listed[:1]
    browser.open(home / "anew.html", case="gone/case")
    assert "does not have the case gone/case" in browser.texts(".empty")[0]


def test_the_keyboard_alone_filters_folds_and_opens(browser, home):
    browser.open(home / "all.html")
    browser.tab_to("#fold-pooling")
    browser.press("SPACE")
    assert len(browser.texts("#grid th.inner")) == 2
    assert browser.value("document.activeElement.id") == "fold-pooling"

    browser.driver.get("about:blank")
    browser.open(home / "all.html")
    browser.tab_to("#search")
    browser.press("float16", "TAB", "ENTER", "TAB", "TAB", "SPACE", "TAB", "SPACE", "ESCAPE")
    assert browser.texts(".chip") == ["“float16”", "gelu", "relu"]
    browser.tab_to(".status")
    browser.press("ENTER")
    assert browser.texts(".chip")[-1] == "known"
    browser.tab_to("#by")
    browser.press("d")
    assert browser.texts("#grid tbody th") == ["all cases", "dtype=float16"]
    for selector in ("#grid td a", ".causes a"):
        browser.tab_to(selector)
        browser.press("ENTER")
    browser.tab_to(".copy")
    browser.press("ENTER")
    browser.wait("document.querySelector('.copy').textContent === 'Copied'")


def test_back_returns_to_the_same_scroll_folds_and_focus(browser, home, tmp_path):
    place = "[scrollY, document.activeElement.href, document.querySelector('#main').textContent]"

    def there_and_back(selector):
        target = browser.all(selector)[-1]
        browser.value("arguments[0].scrollIntoView({block: 'center'})", target)
        browser.value("arguments[0].focus()", target)
        before = browser.value(place)
        assert before[0] > 200
        target.click()
        assert browser.value(place)[0] < before[0]
        browser.back()
        assert browser.value(place) == before

    browser.resize(1280, 600)
    browser.open(home / "all.html")
    browser.click("#fold-unary")
    there_and_back("#grid td a")
    results = [result(f"{k}", *[failure(causes=["x"])] * (k % 2)) for k in range(3000)]
    save(tmp_path / "run.jsonl", run_of(*results))
    browser.open(render(tmp_path, "long", "report", "run.jsonl"), tab="cases")
    assert len(browser.texts("#main li")) == 100
    browser.click("#main button", "Show more (2,900 left)")
    assert len(browser.texts("#main li")) == 200
    there_and_back("#main li a")


def test_no_tab_scrolls_sideways_on_a_phone(browser, home):
    browser.resize(390)
    widths = """
    const widths = [], press = (target) => {
      target?.dispatchEvent(new MouseEvent("click", {bubbles: true, cancelable: true}));
      const { scrollWidth, clientWidth } = document.documentElement;
      widths.push(scrollWidth - clientWidth);
    };
    for (const { id } of [...document.querySelectorAll("#tabs a")]) {
      press(document.getElementById(id));
      for (const each of [".causes a", ".points a", ".cases a", ".onward"]) {
        press(document.querySelector(each));
      }
    }
    for (const each of ["#tab-grid", "#pick-operators summary", "#pick-backends summary"]) {
      press(document.querySelector(each));
    }
    return widths;
    """
    for name in ("gate", "all", "diff", "regress", "sweep", "model", "time"):
        browser.open(home / f"{name}.html")
        assert browser.value("innerWidth") == 390
        assert max(browser.driver.execute_script(widths)) <= 0, name


def test_a_sweep_is_a_map_of_input_against_output_length(browser, home):
    from selenium.webdriver import ActionChains

    browser.open(home / "sweep.html")
    (canvas,) = browser.all("canvas")
    side = int(canvas.get_attribute("width")) // 6
    script = """
    const [canvas, side] = arguments;
    const { data } = canvas.getContext("2d").getImageData(0, 0, 6 * side, 6 * side);
    return range(36).map((k) => data[4 * side * ((k - (k % 6)) * side + (k % 6))]);
    """
    reds = browser.driver.execute_script(script, canvas, side)
    assert [(k % 6 + 1, 6 - k // 6) for k, red in enumerate(reds) if red > 150] == [(5, 3)]
    step = canvas.size["width"] / 6
    ActionChains(browser.driver, 0).move_to_element_with_offset(
        canvas, 1.5 * step, step / 2
    ).click().perform()
    assert browser.texts("#main h2") == ["interpolate/sweep linear 5->3"]
    browser.back()
    browser.press("RIGHT", "RIGHT", "UP", "UP", "ENTER")
    assert browser.texts("#main h2") == ["interpolate/sweep linear 2->3"]


def test_a_models_plot_leads_to_cause_values_and_script(browser, home):
    browser.open(home / "model.html", backend="bent")
    (line,) = (each for each in lines_of(home / "m.jsonl") if each.backend == "bent")
    powers = np.log10([each["exposed"][0] for each in line.graph["trace"]])
    heights = [float(each.get_attribute("cy")) for each in browser.all(".errors .dot")]
    assert np.corrcoef(powers, heights)[0, 1] == pytest.approx(-1)
    name = BEND.replace("\n", r"\n")
    drawn = ["mix (MatMul)", f"{name} (Tanh), at fault", "cut (Relu)"]
    assert browser.texts(".nodes title") == drawn
    assert "only as deployed" not in browser.texts(".plot")[0]
    browser.click(".errors .fault")
    assert browser.texts("#main h2")[0].startswith(name)
    assert "cause" in browser.texts("#main dt") and len(browser.all(".picture")) == 3
    words = shlex.split(browser.texts(".command code")[0])
    command(home, *words[1:], exits=(0, 1))
    assert (home / words[-1]).is_file()
    browser.tab_to(".errors")
    browser.press("LEFT", "LEFT", "ENTER")
    assert browser.texts("#main dd")[0] == "not at fault"
    assert browser.texts("#main h2")[0].startswith("mix")


def test_a_fault_that_needs_deployment_is_plotted_as_such(browser, home):
    browser.open(home / "model.html", backend="fusing")
    assert "shows only as deployed" in browser.texts(".plot")[0]
    tops = "[...document.querySelectorAll(arguments[0])].map(e => e.getBBox().y)"
    (band,), dots, diamonds = (
        browser.value(tops, f".errors {each}")
        for each in (".band", ".dot", ":is(.alone, .deployed)")
    )
    assert len(diamonds) == 2 and max(diamonds) < band < min(dots)
    assert len(browser.all(".node.faulty")) == 2


def test_ratios_are_plotted_against_the_limit(browser, home):
    browser.open(home / "time.html")
    timed = sorted((t for t in timings_of(home) if "ratio" in t), key=lambda t: -t["ratio"])
    assert browser.texts(".timings a") == ["relu/slow", "relu/same", "relu/fast"]

    def places(selector):
        styles = [each.get_attribute("style") for each in browser.all(f".timings {selector}")]
        return [float(re.search(r"left: ([\d.]+)", each)[1]) for each in styles]

    even, limit = places(".even")[0], places(".limit")[0]

    def ratios(selector):
        return [math.pow(1.2, (each - even) / (limit - even)) for each in places(selector)]

    assert ratios(".ratio") == pytest.approx([each["ratio"] for each in timed], rel=0.01)
    assert ratios(".interval") == pytest.approx([each["interval"][0] for each in timed], rel=0.01)
    assert "1 call without a time" in browser.texts("#main h2")
