import codecs
import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tapwright import UsageError, read_screen
from tapwright.screen.identity import is_same_target, selector_for
from tapwright.screen.resolve import resolve
from tests.support import button, dump, listing, needs_data, node, product, real_dumps, text

XML = (
    "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>"
    + dump(text(200, "Café ₹5 우유"), button(500, "Go")).decode()
)


@pytest.mark.parametrize(
    "data",
    [
        XML.encode("utf-8-sig"),
        XML.encode("utf-16"),
        XML.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + XML.encode("utf-16-be"),
        f"{XML}UI hierchary dumped to: /dev/tty\r\n".encode(),
        f"WARNING: linker: unused entry\r\n{XML}".replace("><", ">\r\r\n<").encode(),
    ],
    ids=["bom", "utf-16", "no bom", "big-endian", "message", "warning"],
)
def test_a_dump_reads_the_same_however_it_was_saved(data):
    assert str(read_screen(data)) == '[1] text "Café ₹5 우유"\n[2] button "Go"'


def test_appiums_dialect_and_androids_illegal_references_are_read():
    appium = b'<hierarchy><android.widget.Button text="Hi &#55357;&#56832;&#0;" bounds="[0,0][90,90]"/></hierarchy>'

    assert str(read_screen(appium)) == '[1] button "Hi 😀"'


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "nothing"),
        (b"\x89PNG\r\n\x1a\n", "not a text file"),
        (b"Dear Ann", "not a screen dump"),
        (b"ERROR: could not get idle state.", "idle state"),
        (XML.encode()[:-40], "cut off"),
        (b"<hierarchy><node></hierarchy>", "well-formed"),
        (b'<!DOCTYPE h [<!ENTITY a "aaaa">]><hierarchy><node text="&a;"/></hierarchy>', "entities"),
        (b"<hierarchy>" + b"<node>" * 5000 + b"</node>" * 5000 + b"</hierarchy>", "deeper"),
        (b"<hierarchy>" + b'<node bounds=""/>' * 60_000 + b"</hierarchy>", "50,000 nodes"),
        (bytes(33 * 2**20), "32 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_dump_is_refused_with_the_cause(data, cause):
    with pytest.raises(UsageError, match=cause):
        read_screen(data)


def check_invariants(screen):
    assert [element.number for element in screen.elements] == list(range(1, len(screen.elements) + 1))
    assert len(str(screen)) <= 4000
    for element in screen.elements:
        assert element.bounds.area > 0
        assert element.card is None or screen.card_of(element).card is None
        selector = selector_for(screen, element)
        assert is_same_target(resolve(screen, selector), element), selector


@needs_data
@pytest.mark.outside
def test_every_real_dump_opens_and_each_element_is_found_again_by_its_selector():
    screens = [read_screen(data) for _, data in real_dumps()]

    assert len(screens) > 300
    for screen in screens:
        check_invariants(screen)


edges = st.sampled_from([-50, 0, 0, 100, 300, 540, 1080, 1080, 2400])
labels = st.sampled_from(["", "", "ADD", "+", "2", "Rice", "$5", "Selected", "\ue000", " "]) | st.text(
    st.characters(min_codepoint=32, codec="utf-8"), max_size=6
)
attributes = st.fixed_dictionaries(
    {
        "kind": st.sampled_from(
            ["View", "Button", "EditText", "Switch", "RecyclerView", "WebView", "Dialog", "Spinner"]
        ),
        "text": labels,
        "desc": labels,
        "drawing_order": st.integers(0, 3),
        **dict.fromkeys(
            ["clickable", "checkable", "selected", "scrollable", "password"], st.sampled_from([False, False, True])
        ),
    }
)
boxes = st.tuples(edges, edges, edges, edges).map(
    lambda e: (min(e[0], e[2]), min(e[1], e[3]), max(e[0], e[2]), max(e[1], e[3]))
)
nodes = st.recursive(
    st.builds(lambda box, more: node(box, **more), boxes, attributes),
    lambda inner: st.builds(
        lambda box, children, more: node(box, *children, **more), boxes, st.lists(inner, max_size=5), attributes
    ),
    max_leaves=25,
)


@settings(max_examples=40)
@given(st.lists(nodes, max_size=3))
def test_any_tree_gives_a_sound_screen(windows):
    screen = read_screen(f"<hierarchy>{''.join(windows)}</hierarchy>".encode())

    check_invariants(screen)
    assert set(screen.find("tap the first rice")) <= set(screen.elements)


@given(st.lists(st.tuples(st.integers(0, 1500), st.integers(0, 40), st.binary(max_size=8)), max_size=4))
def test_damaged_bytes_give_a_screen_or_a_clear_error(damage):
    data = dump(listing(product(300, "Rice", "$2"), product(600, "Beans", "$1")))
    for start, length, filling in damage:
        data = data[:start] + filling + data[start + length :]

    with contextlib.suppress(UsageError):
        check_invariants(read_screen(data))
