"""Random programs, for property tests."""

from hypothesis import strategies as st

from tapwright import language as s
from tapwright.language.program import first_of


def steps_over(names, texts, counts, by_label_only=False):
    fits = st.sampled_from([s.Fit.WORDS, s.Fit.EXACT, s.Fit.ANY_NUMBER])
    roles = st.none() | st.none() | st.sampled_from(s.Role)
    rows = st.just(()) | st.just(()) | st.lists(names, max_size=2).map(tuple)
    nths = st.none() | st.none() | st.none() | counts
    selectors = st.builds(s.Selector, names, rows, nths, roles, fits, st.just(""))
    selectors = st.one_of(st.builds(s.Selector, names), selectors, st.builds(s.Selector, st.just(""), id=names))
    by_place = st.builds(s.Selector, st.just(""), nth=counts, fit=st.just(s.Fit.ANY_ROW))
    by_node = st.builds(s.Selector, st.just(""), fit=st.just(s.Fit.NODE), id=names)
    selectors = st.one_of(selectors, selectors, selectors, by_place | by_node)
    elements = selectors if by_label_only else selectors | st.builds(s.Number, counts)
    targets = elements if by_label_only else elements | st.builds(s.Point, st.integers(0, 1079), st.integers(0, 2399))
    conditions = st.one_of(
        *(st.builds(kind, selectors) for kind in (s.Visible, s.Absent, s.Fewer, s.Reached, s.Changed)),
        st.builds(s.Checked, selectors, st.booleans()),
        st.builds(s.HasValue, selectors, texts),
    )
    steps = st.one_of(
        st.builds(s.Tap, targets),
        st.builds(s.Open, names),
        st.builds(s.LongPress, targets),
        st.builds(s.DoubleTap, targets) | st.builds(s.Hover, targets) | st.builds(s.DragTo, elements, targets),
        st.builds(s.SetTo, elements, names | st.sampled_from(["80", "-2.5", "07", "21:40", "2027-03-14"])),
        st.builds(s.Type, texts, st.none() | elements),
        st.builds(s.Set, elements, st.booleans()),
        st.builds(s.Swipe, st.sampled_from(s.Direction), st.none() | targets, st.sampled_from(s.Distance)),
        st.builds(s.ScrollTo, selectors),
        st.builds(s.Select, names, elements),
        st.builds(s.Count, st.sampled_from("012"), selectors),
        st.builds(s.Press, st.sampled_from(s.Key)),
        st.builds(s.WaitFor, selectors),
        st.builds(s.Expect, conditions),
        st.builds(s.Read, elements, st.sampled_from(["", "total"])),
        st.builds(s.Call, names.map("tap {}".format)),
    )
    return steps, conditions


def programs_over(names, texts, counts, by_label_only=False):
    steps, conditions = steps_over(names, texts, counts, by_label_only)
    choices = st.builds(first_of, st.lists(steps, min_size=1, max_size=2), st.booleans(), st.booleans())

    def blocks(inner):
        bodies = st.lists(inner, min_size=1, max_size=2).map(tuple)
        items = st.lists(names, min_size=1, max_size=2).map(tuple)
        return st.builds(s.If, conditions, bodies, st.just(()) | bodies) | st.builds(
            s.ForEach, st.just("one"), items, bodies
        )

    statements = st.recursive(steps | choices, blocks, max_leaves=3)
    return st.lists(statements, min_size=1, max_size=5).map(lambda body: s.Program(tuple(body)))
