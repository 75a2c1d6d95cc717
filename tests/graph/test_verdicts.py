"""Faults planted in a real runtime are traced to their nodes, and honest rounding is no fault."""

import json
from pathlib import Path

import numpy as np
import pytest
from chains import Chain

from conformance.ops.registry import shipped_operators
from conformance.report.models import model_lines
from conformance.runner import gate
from conformance.runner.runner import Runner
from conformance.runner.settings import Settings
from conformance.suite.models import model_case

pytestmark = pytest.mark.runtimes
PLANTED = str(Path(__file__).with_name("planted.py"))


class Bench:
    def __init__(self, folder, *options):
        self.folder, self.plan = folder, folder / "plan.json"
        self.plan.write_text("[]")
        options = [f"planted.{each}" for each in (f"plan={self.plan}", "fork=true", *options)]
        self.runner = Runner(Settings(backends=[PLANTED], options=options), shipped_operators())

    def judge(self, chain, *plan, x=None):
        self.plan.write_text(json.dumps(plan))
        shape = [2 if n == "n" else n for n in chain.shape]
        x = np.random.default_rng(1).normal(size=shape) if x is None else x
        np.save(data := self.folder / "x.npy", np.float32(x))
        case = model_case(chain.save(self.folder / "net.onnx"), [str(data)], [])
        (result,) = self.runner.judge(case)
        header = gate.header([self.runner.session("planted").describe()], {}, shipped_operators())
        return result, " ".join(" ".join(model_lines(header, result)).split())


@pytest.fixture(scope="module")
def judge(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("planted"))
    with bench.runner:
        yield bench.judge


def net():
    return Chain(["n", 4, 8, 8]).blocks(8)


def fault(kind, *nodes, **more):
    return {"fault": kind, "nodes": nodes, **more}


def test_an_honest_runtime_passes_with_every_node_judged(judge):
    result, screen = judge(net())
    assert (result.verdict, result.nodes) == ("pass", ())
    assert result.coverage == {"judged": 24, "total": 24}
    assert "twice on x [2, 4, 8, 8], then on x [1, 4, 8, 8]" in screen


@pytest.mark.parametrize("kind", ["scaled", "tail", "shifted", "rounded", "nan", "flat", "crash"])
def test_one_node_is_named_and_none_after_it(judge, kind):
    result, _ = judge(net(), fault(kind, "LeakyRelu10"))
    assert (result.verdict, result.nodes) == ("fail", ("LeakyRelu10",))
    assert result.coverage["judged"] == 24


def test_a_node_that_does_not_load_is_named(judge):
    result, screen = judge(net(), fault("refuse", "Conv9"))
    assert (result.kind, result.nodes) == ("rejected", ("Conv9",))
    assert "no kernel for this node" in screen


def test_a_file_of_which_nothing_loads_is_one_fault(judge):
    result, _ = judge(net(), *(fault("refuse", node.name) for node in net().nodes))
    assert (result.kind, result.nodes, len(result.failures)) == ("rejected", (), 1)
    assert result.coverage["judged"] == 0


def test_a_fault_within_the_rounding_of_its_tensor_is_told_and_passes(judge):
    """ONNX Runtime's sigmoid loses the digits of small results."""
    chain = Chain([1, 3]).then("Sigmoid")
    result, screen = judge(chain, x=[[-12, 0, 3]])
    assert (result.verdict, result.nodes) == ("pass", ())
    assert "slight sigmoid-cancels in Sigmoid0" in screen
    assert judge(chain, x=[[-12, -13, -14]])[0].nodes == ("Sigmoid0",)
    other = Chain([1, 3]).then("Sigmoid").then("Neg")
    assert judge(other, fault("scaled", "Neg1"), x=[[-12, 0, 3]])[0].nodes == ("Neg1",)
    assert judge(chain.then("Log"), x=[[-12, 0, 3]])[0].nodes == ("Sigmoid0",)


def test_two_faults_are_both_named_with_their_shares(judge):
    large, small = fault("scaled", "Add5", size=0.1), fault("shifted", "Conv18")
    result, screen = judge(net(), large, small)
    assert result.nodes == ("Add5", "Conv18")
    assert all(0.05 < each.share < 0.95 for each in result.failures)
    assert sum(each.share for each in result.failures) == pytest.approx(1, abs=0.15)
    assert screen.count("of the outputs' squared error") == 2


def test_a_fault_after_one_that_leaves_only_nan_is_found(judge):
    result, _ = judge(net(), fault("nan", "Conv3"), fault("scaled", "Conv15"))
    assert result.nodes == ("Conv3", "Conv15")


@pytest.mark.parametrize("kind", ["scaled", "crash", "refuse"])
def test_a_fusion_is_cut_down_and_its_pass_named(judge, kind):
    result, screen = judge(net(), fault(kind, "Conv12", "LeakyRelu13"))
    assert result.nodes == ("Conv12", "LeakyRelu13")
    assert "which fail only together" in screen
    assert "it holds without fuse" in screen


def test_fusions_are_found_beside_a_single_fault(judge):
    plan = [
        fault("tail", "Add2"),
        fault("scaled", "Conv6", "LeakyRelu7", "Add8"),
        fault("shifted", "LeakyRelu19", "Add20"),
    ]
    result, _ = judge(net(), *plan)
    assert [each.nodes for each in result.failures] == [each["nodes"] for each in plan]


@pytest.mark.parametrize(
    ("when", "words"), [("again", "a second run"), ("reshaped", "a run at another shape before it")]
)
def test_a_fault_of_a_later_run_says_what_it_needs(judge, when, words):
    result, screen = judge(net(), fault("scaled", "Conv12", when=when))
    assert result.nodes == ("Conv12",)
    assert f"needs {words}" in screen


def test_an_error_within_the_bound_of_a_long_sum_gets_a_witness(judge):
    chain = Chain([4, 8192])
    chain.then("MatMul", chain.random(8192, 16, terms=8192)).then("Relu")
    result, screen = judge(chain, fault("scaled", "MatMul0", size=1e-3))
    assert result.nodes == ("MatMul0",)
    assert "witness" in screen


def test_a_long_sum_of_equal_terms_is_honest(judge):
    chain = Chain([1, 2, 256, 256]).then("GlobalAveragePool").then("Neg")
    result, _ = judge(chain, x=np.full(chain.shape, 0.1))
    assert result.verdict == "pass"


@pytest.mark.parametrize("last", [("Floor", {}), ("ArgMax", {"axis": 1})], ids=str)
def test_a_near_tie_is_followed(judge, last):
    """Each column sums the same terms in another order, to within rounding of 8."""
    chain, rng = Chain([64, 300]), np.random.default_rng(2)
    terms = rng.random(300)
    columns = [rng.permutation(8 * terms / terms.sum()) for _ in range(16)]
    chain.then("MatMul", chain.weight(np.transpose(columns))).then(last[0], **last[1])
    result, screen = judge(chain, x=np.ones(chain.shape))
    assert result.verdict == "pass"
    assert f"rounding tipped a near tie in {last[0]}1" in screen


def test_a_fusion_before_a_choice_is_no_tie(judge):
    chain = net().then("ArgMax", axis=1)
    result, _ = judge(chain, fault("shifted", "Conv21", "LeakyRelu22"))
    assert result.nodes == ("Conv21", "LeakyRelu22")


def test_a_node_without_a_definition_is_counted_and_stops_nothing(judge):
    result, screen = judge(net().then("Softsign").blocks(1), fault("scaled", "Conv25"))
    assert result.nodes == ("Conv25",)
    assert result.coverage == {"judged": 27, "total": 28}
    assert "not judged: Softsign24" in screen


def test_a_mask_of_the_lowest_number_does_not_blind_the_outputs(judge):
    chain = Chain([2, 6])
    mask = chain.weight([0, 0, 0, 0, *[np.finfo(np.float32).min] * 2])
    chain.then("Add", mask).then("Softmax").then("Neg").then("Exp")
    assert judge(chain)[0].verdict == "pass"
    assert judge(chain, fault("scaled", "Neg2", "Exp3", size=1e-4))[0].nodes == ("Neg2", "Exp3")


@pytest.mark.parametrize(
    "planted",
    [fault("nan", "Abs0", "GlobalAveragePool1"), fault("nan", "GlobalAveragePool1", when="again")],
)
def test_a_coarse_node_excuses_only_its_own_rounding(judge, planted):
    chain = Chain([1, 2, 256, 256]).then("Abs").then("GlobalAveragePool").then("Neg")
    assert judge(chain, planted, x=np.full(chain.shape, 0.1))[0].nodes == planted["nodes"]


@pytest.mark.parametrize("kind", ["nan", "flat"])
def test_a_node_without_a_definition_may_not_give_just_anything(judge, kind):
    result, _ = judge(Chain([4, 8]).then("Relu").then("Softsign"), fault(kind, "Softsign1"))
    assert result.nodes == ("Softsign1",)


def test_a_mask_in_an_output_hides_no_error_of_the_rest(judge):
    chain = Chain([4, 8])
    chain.then("MatMul", chain.random(8, 8)).then("Relu").then(
        "Add", chain.weight([-1e9, *[0] * 7])
    )
    assert judge(chain)[0].verdict == "pass"
    assert judge(chain, fault("scaled", "MatMul0", "Relu1"))[0].nodes == ("MatMul0", "Relu1")


def test_rows_that_are_masked_whole_leave_the_others_judged(judge):
    chain, mask = Chain([8, 8]), np.zeros((8, 8))
    mask[:2] = -1e9
    chain.then("Add", chain.weight(mask)).then("Softmax").then("Neg").then("Exp")
    assert judge(chain)[0].verdict == "pass"
    assert judge(chain, fault("scaled", "Neg2", "Exp3"))[0].nodes == ("Neg2", "Exp3")


def test_nan_throughout_is_no_pass(judge):
    chain = Chain([4, 8]).then("Neg").then("Exp")
    result, _ = judge(chain, fault("scaled", "Neg0"), x=np.full(chain.shape, np.nan))
    assert (result.verdict, result.coverage["judged"]) == ("open", 0)


def test_a_tie_that_a_fusion_hides_is_open_and_a_larger_error_is_not(judge):
    """The planted fusion moves its sums by two ULPs, and exposing them undoes that."""
    chain = Chain([64, 64])
    chain.then("Mul", chain.weight(3.3)).then("Add", chain.weight(100)).then("Floor")
    x = np.random.default_rng(3).normal(size=chain.shape)
    x[0] = np.arange(1, 65) / 3.3
    hidden = fault("scaled", "Add1", "Floor2", size=0, before=-2e-7)
    assert judge(chain, hidden, x=x)[0].verdict == "open"
    assert judge(chain, {**hidden, "before": -1e-2}, x=x)[0].nodes == ("Add1", "Floor2")


def test_a_lowered_precision_is_said_once_with_its_remedy(tmp_path):
    bench = Bench(tmp_path, "lowered=true")
    with bench.runner:
        result, screen = bench.judge(net())
        assert len(result.failures) == 1
        assert "computes in bfloat16 throughout" in screen
        assert "--option planted.lowered=false" in screen
        result, _ = bench.judge(net(), fault("shifted", "Add11"))
        assert [each.nodes for each in result.failures[1:]] == [("Add11",)]


def test_a_declared_precision_passes_and_still_finds_a_fault(tmp_path):
    bench = Bench(tmp_path, "lowered=true", "precision=bfloat16")
    with bench.runner:
        assert bench.judge(net())[0].verdict == "pass"
        assert bench.judge(net(), fault("shifted", "Add11"))[0].nodes == ("Add11",)
