import pytest

from tapwright.errors import UsageError
from tapwright.language.clauses import clauses
from tapwright.policies.skills.registry import match_skill
from tapwright.shopping.matching import Wanted


def slots_of(clause):
    return match_skill(clause).slots


@pytest.mark.parametrize(
    "task",
    [
        "search rice and add two of the second option",
        "Please search for rice, then add 2 of the 2nd result to my basket.",
        "look up rice; put 2 packs of the second one in the cart",
        "Search Shop for rice. Add the second result twice",
        "find rice then add 2x the second item to cart, thanks",
        "can you search for 'rice' and add result #2 to the cart with quantity 2?",
        "search for rice in the Shop app, add the second product, and set the quantity to 2",
        "add 2 brown rice to the cart",
        "search for rice add 2 of the second result to the cart. Thanks",
    ],
)
def test_the_ordinary_ways_to_say_it_all_work(phone, sim, task):
    assert (phone.run(task, app="Shop").status, sim.state.cart) == ("done", {"Brown Rice 1 kg": 2})


@pytest.mark.parametrize(
    "task",
    [
        "don't add rice",
        "search for rice but don't add it",
        "search for rice, do not add anything",
        "search for rice and pay",
        "search for rice, then order a taxi",
        "add rice to the cart if it is cheap",
        "add 2 more of the first result",
        "search rice and add the last result",
        "search for rice and I want 2 of the first one",
        "add 500 of the first result",
        "set an alarm at 12:30 pm every Friday and Sunday, disable the vibration",
    ],
)
def test_a_task_with_any_clause_that_nothing_matches_is_refused_before_the_first_touch(phone, sim, task):
    with pytest.raises(UsageError, match="nothing was touched"):
        phone.run(task, app="Shop")
    assert sim.state.app == "Launcher"


@pytest.mark.parametrize(
    "query", ["salt, pepper and vinegar", "fish and chips", "plug and play", "Salt & Pepper", "dr. pepper 1.5 l"]
)
def test_a_search_takes_the_rest_of_the_sentence(query):
    assert [slots_of(clause.text) for clause in clauses(f"search for {query}")] == [{"text": query}]


def test_quoted_text_is_never_split():
    assert [slots_of(c.text) for c in clauses('search for "stop and go, then pay"')] == [
        {"text": "stop and go, then pay"}
    ]


def test_a_pack_size_is_not_a_count():
    assert slots_of("add 1 kg rice to the cart") == {"name": "1 kg rice"}
    assert slots_of("add 2 rice 1 kg to the cart") == {"count": 2, "name": "rice 1 kg"}


@pytest.mark.parametrize(
    ("wanted", "title", "fits"),
    [
        ("onions", "Onion", True),
        ("tomatoes", "Fresh Tomato (Loose)", True),
        ("salted butter", "Amul Butter Salted", True),
        ("salted butter", "Unsalted Butter", False),
        ("tomato", "Tomato Ketchup", False),
        ("butter", "Peanut Butter", False),
        ("milk", "Milk Chocolate", False),
        ("milk chocolate", "Chocolate Milk", False),
    ],
)
def test_a_product_matches_by_whole_words_and_by_what_it_is(wanted, title, fits):
    assert (Wanted(wanted).distance(title) is not None) == fits


def test_a_size_equals_itself_in_other_units():
    assert (
        Wanted("rice 1kg").size == Wanted("1 kg rice").size == Wanted("rice 1000 g").size == Wanted("1,000g rice").size
    )
    assert Wanted("milk 1,5 L").size == Wanted("milk 1500ml").size


def test_a_controls_name_may_hold_words_that_a_products_may_not():
    said = [slots_of(clause.text) for clause in clauses("turn on Do Not Disturb, then tap More options")]

    assert [slots["name"] for slots in said] == ["Do Not Disturb", "More options"]
