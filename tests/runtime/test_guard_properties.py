"""What should not matter to the guard: a name, the letter case, and the company that a button keeps."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tapwright.runtime.guard import judge_touch
from tests.support import button, field, screen, text

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
names = st.one_of(
    st.sampled_from(["James", "Ann", "Chris Jones", "Mrs Williams", "Lucas", "Dr. Ross", "José", "Иван", "美咲"]),
    st.from_regex(r"[A-Z][aeiou][kvz][aeiou]{2}s?", fullmatch=True),
)
cases = st.sampled_from([str, str.upper, str.lower, str.title])


def danger_of(label, *company):
    seen = screen(*company, button(1200, label, left=40))
    risk = judge_touch(seen, seen.elements[-1])
    return risk and risk.danger


@seeded
@given(st.sampled_from(["Pay {}", "Pay {} now", "Transfer to {}", "Send money to {}"]), names, cases)
def test_paying_asks_whoever_is_paid(label, name, case):
    assert danger_of(case(label.format(name)), text(200, "Settle up"), field(400, "25", hint="Amount")) == "pay"


@seeded
@given(st.sampled_from(["Delete {}", "Remove {}", "Erase {} forever"]), names, cases)
def test_deleting_asks_whatever_is_deleted(label, name, case):
    assert danger_of(case(label.format(name)), text(200, "People")) == "delete"


@seeded
@given(st.sampled_from(["New reel", "New post", "Create post"]), st.sampled_from(["", "At the lake"]), cases)
def test_sharing_a_new_post_asks_with_or_without_a_description(heading, typed, case):
    assert danger_of(case("Share"), text(200, case(heading)), field(400, typed, hint="Add a description")) == "send"


@seeded
@given(st.sampled_from(["View {}", "Edit {}", "Don't pay {}", "Back to {}"]), names, cases)
def test_leaving_or_editing_does_not_ask_whoever_is_named(label, name, case):
    assert danger_of(case(label.format(name)), text(200, "Settle up"), field(400, "25", hint="Amount")) is None
