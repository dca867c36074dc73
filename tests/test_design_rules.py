"""Rules of the architecture and the style that no linter here checks."""

import ast
import re

import pytest

from tapwright.language import Call, Count, Set
from tapwright.language.steps import STEP_KINDS
from tapwright.runtime.executor import HANDLERS
from tests.support import ROOT

SOURCE = ROOT / "src" / "tapwright"


def nodes_of(path):
    return list(ast.walk(ast.parse(path.read_text("utf-8"))))


@pytest.fixture(scope="module")
def nodes():
    return [(path, node) for path in sorted(SOURCE.rglob("*.py")) for node in nodes_of(path)]


def where(path, node):
    return f"{path.relative_to(SOURCE).as_posix()}:{node.lineno}"


def calls_of(nodes, *methods):
    calls = [
        (path, node) for path, node in nodes if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
    ]
    return [(path, node) for path, node in calls if node.func.attr in methods]


def test_only_inputs_call_a_devices_input_methods_and_only_the_gate_delivers_one(nodes):
    on_a_device = [
        where(path, call)
        for path, call in calls_of(nodes, "touch", "write", "press", "launch", "wake")
        if ast.unparse(call.func.value).endswith("device") and "practice" not in path.parts
    ]

    assert {place.partition(":")[0] for place in on_a_device} == {"runtime/inputs.py"}
    assert [path.name for path, _ in calls_of(nodes, "deliver")] == ["gate.py"]


def test_every_kind_of_step_has_a_handler_and_an_example_that_is_documented():
    page = (ROOT / "docs" / "steps.md").read_text("utf-8")

    assert set(HANDLERS) | {Call, Count} == {*STEP_KINDS.values(), Set}  # two steps begin with "set"
    assert [keyword for keyword in STEP_KINDS if f"`{keyword} " not in page] == []


def test_no_subclass_of_str_carries_facts(nodes):
    classes = [(path, node) for path, node in nodes if isinstance(node, ast.ClassDef)]

    assert [where(path, node) for path, node in classes if "str" in map(ast.unparse, node.bases)] == []


def test_no_text_or_list_is_multiplied_by_a_truth_value(nodes):
    def is_sequence(node):
        is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
        return is_text or isinstance(node, ast.JoinedStr | ast.List | ast.Tuple)

    def is_truth(node):
        return isinstance(node, ast.Compare | ast.BoolOp) or re.match(
            r"bool\(|not |(\w+\.)*(is|has|in)_", ast.unparse(node)
        )

    products = [(path, node) for path, node in nodes if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)]

    assert [where(path, node) for path, node in products if is_sequence(node.left) and is_truth(node.right)] == []


WITH_PIXELS = {"screen", "devices", "practice", "report"}
AIMING = {"inputs.py", "gestures.py", "slider.py", "touches.py"}
"""These turn a place into a touch, or a touch into a place."""


def test_nothing_above_the_screen_compares_pixels(nodes):
    def has_an_edge(node):
        edges = {"left", "top", "right", "bottom", "width", "height"}
        return any(isinstance(part, ast.Attribute) and part.attr in edges for part in ast.walk(node))

    above = [(path, node) for path, node in nodes if WITH_PIXELS.isdisjoint(path.relative_to(SOURCE).parts)]
    comparisons = [(path, node) for path, node in above if isinstance(node, ast.Compare) and path.name not in AIMING]

    assert [where(path, node) for path, node in comparisons if has_an_edge(node)] == []


SCREEN_FILES = sorted((SOURCE / "screen").rglob("*.py"))


@pytest.mark.parametrize("path", SCREEN_FILES, ids=lambda path: path.name)
def test_the_screen_reader_knows_no_android_class(path):
    assert re.findall(r"\b[A-Z][a-z]+(?:View|Layout|Bar|Button|Text|Box)\b", path.read_text("utf-8")) == []


@pytest.mark.parametrize("path", SCREEN_FILES, ids=lambda path: path.name)
def test_the_screen_readers_code_names_neither_android_nor_a_shop(path):
    nodes = nodes_of(path)
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = [str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
    names = [getattr(node, field, None) or "" for node in nodes for field in ("id", "name", "attr")]
    foreign = r"(?i)android|:id/|systemui|permissioncontroller|cart|basket|trolley|checkout|product|shop|stock"

    assert re.findall(foreign, " ".join(texts + names)) == []
