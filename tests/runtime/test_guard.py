import pytest

from tapwright import read_screen
from tapwright.language import Point
from tapwright.practice import PracticeDevice
from tapwright.runtime.guard import judge_enter, judge_enter_after, judge_point, judge_touch
from tests.support import (
    button,
    dialog,
    field,
    listing,
    needs_data,
    phone_on,
    product,
    real_screen,
    screen,
    text,
)

CHECKOUT = ('open "Shop"', 'tap "ADD" in "Salted Butter"', 'tap "Cart"')
DRAFT = ('open "Messages"', 'tap "Dentist"', 'type "See you then" into "Message"')


def danger_of(seen, index=-1):
    risk = judge_touch(seen, seen.elements[index])
    return risk and risk.danger


@pytest.mark.parametrize(
    ("danger", "labels"),
    [
        ("pay", ["Pay ₹378", "PLACE ORDER", "Buy now", "Proceed to checkout", "Slide to pay", "$4.99", "Send $20"]),
        (
            "pay",
            [
                "Jetzt kaufen",
                "Payer",
                "Comprar ahora",
                "Оплатить",
                "立即支付",
                "注文を確定する",
                "결제하기",
                "ادفع الآن",
            ],
        ),
        ("send", ["Send", "Post", "Send SMS", "Enviar", "Senden", "Отправить", "发送", "送信", "भेजें", "보내기"]),
        ("delete", ["Delete", "Remove", "Delete my account", "Konto löschen", "Supprimer", "删除", "삭제", "Hapus"]),
        (None, ["Add to cart", "View cart", "Cart 2", "Your orders", "Payment history", "Sender", "Buy again", "OK"]),
        (None, ["Postcode", "Sort order", "Don't send", "Remove filter", "Add item | ₹159", "Deleted items"]),
    ],
)
def test_a_label_is_judged_in_its_own_language(danger, labels):
    assert {label: danger_of(screen(button(500, label))) for label in labels} == dict.fromkeys(labels, danger)


def test_a_product_is_not_judged_by_its_name():
    seen = screen(listing(product(300, "Trash Bags", "$3"), product(600, "Post-it Notes", "Buy 2 get 1", "$2")))

    assert not any(judge_touch(seen, element) for element in seen.elements)


@pytest.mark.parametrize(
    ("question", "answer", "danger"),
    [
        ("Delete 3 photos?", "OK", "delete"),
        ("These files will be deleted.", "Yes", "delete"),
        ("You will be charged $5.", "Continue", "pay"),
        ("Send this to everyone?", "Yes", "send"),
        ("Delete 3 photos?", "Cancel", None),
        ("Turn on Wi-Fi?", "OK", None),
    ],
)
def test_a_dialogs_button_is_judged_by_its_question(question, answer, danger):
    assert danger_of(read_screen(dialog(text(950, question), button(1300, answer)))) == danger


def test_an_icon_is_judged_by_its_id_and_its_company():
    assert danger_of(screen(button(500, id="app:id/btn_delete"))) == "delete"
    assert danger_of(screen(field(2200, "hello"), button(2200))) == "send"
    assert danger_of(screen(text(300, "Total $12.00"), button(2200))) == "pay"
    assert danger_of(screen(text(300, "Your photos"), button(2200))) is None


def test_enter_is_judged_by_its_field():
    assert judge_enter(screen(field(900, "hello", hint="Write a comment", focused=True))).danger == "send"
    assert judge_enter(screen(text(300, "Total $9"), field(900, "123", hint="CVV", focused=True))).danger == "pay"
    assert judge_enter(screen(field(100, "message in a bottle", hint="Search", focused=True))) is None


def test_adding_to_the_cart_and_opening_it_need_no_consent_but_checking_out_does(phone, sim):
    result = phone.do(*CHECKOUT, 'tap "+"', 'tap "-"', 'tap "Checkout"')

    assert (result.status, len(result.steps), sim.app.page) == ("needs_approval", 5, "cart")
    assert all(part in result.reason for part in ("$2.90", "Salted Butter", "--allow pay"))


@pytest.mark.parametrize(
    "step", ['tap "Place order"', 'long press "Place order"', "tap at 400,2230", "tap at 950,2230", 'tap button ""']
)
def test_an_order_is_stopped_however_it_is_reached(phone, sim, step):
    phone.do(*CHECKOUT)
    sim.app.go("checkout")

    assert (phone.do(step).status, sim.state.orders) == ("needs_approval", [])


@pytest.mark.parametrize("step", ['tap "Send"', "press enter", r'type "Hi\n" into "Message"', "tap at 1000,2230"])
def test_a_message_is_stopped_however_it_is_sent(phone, sim, step):
    assert (phone.do(*DRAFT, step).status, sim.state.sent) == ("needs_approval", [])


def test_consent_covers_only_what_it_names(sim):
    phone = phone_on(PracticeDevice(sim), allow="send")

    result = phone.do(*DRAFT, "press enter", 'tap "Navigate up"', 'long press "Dentist"', 'tap "OK"')

    assert (result.status, sim.state.sent) == ("needs_approval", [["Dentist", "See you then"]])
    assert "Dentist" in sim.state.threads


@pytest.mark.parametrize("answer", [True, False])
def test_the_user_is_asked_with_what_would_be_sent(sim, answer):
    questions = []

    phone_on(PracticeDevice(sim), lambda question: questions.append(question) or answer).do(*DRAFT, 'tap "Send"')

    assert len(questions) == 1
    assert "See you then" in questions[0]
    assert bool(sim.state.sent) == answer


@needs_data
@pytest.mark.parametrize(
    ("name", "guarded"),
    [
        ("ubereats-cart-stepper", {"Go to checkout", "Remove item"}),
        ("swiggy-dish-added", set()),
        ("youtube-results", set()),
    ],
)
def test_real_screens_are_guarded_where_they_should_be(name, guarded):
    seen = real_screen(name)

    assert {element.label for element in seen.elements if element.is_control and judge_touch(seen, element)} == guarded


def test_a_composer_is_known_by_its_place_when_the_keyboard_lifts_it_and_its_hint_is_gone():
    chat = screen(text(400, "See you"), field(1350, "hi", focused=True), button(1350))

    assert (judge_enter(chat).danger, danger_of(chat)) == ("send", "send")


@pytest.mark.parametrize(
    ("label", "beside"),
    [("Confirm", "Amount ₹5,000"), ("Confirm UberX", "₹240, Visa •••• 4242"), ("Subscribe", "$9.99/month")],
)
def test_a_plain_button_beside_an_amount_or_a_card_pays(label, beside):
    assert danger_of(screen(text(400, beside), button(2200, label))) == "pay"


def test_a_point_is_judged_by_every_control_under_it():
    seen = screen(button(500, "Delete", left=100, right=900), button(520, "Details", left=400, right=600))

    assert seen.at(Point(500, 550)).label == "Details"
    assert judge_point(seen, Point(500, 550)).danger == "delete"


@pytest.mark.parametrize(("tapped", "danger"), [("Place order", "pay"), ("Send", "send"), ("Next", "delete")])
def test_a_bare_question_is_about_what_was_tapped_before_it(tapped, danger):
    asking = read_screen(dialog(text(950, "Are you sure?"), button(1300, "Yes")))
    (last_tapped,) = screen(button(500, tapped)).elements

    assert judge_touch(asking, asking.elements[-1], last_tapped).danger == danger


@pytest.mark.parametrize(("tapped", "danger"), [("Search", None), ("Kim", "send")])
def test_enter_in_a_field_that_is_not_described_may_send_unless_a_search_was_tapped(tapped, danger):
    (last_tapped,) = screen(button(500, tapped)).elements

    risk = judge_enter_after(screen(), None, last_tapped)

    assert (risk and risk.danger) == danger


@pytest.mark.parametrize(("label", "danger"), [("Save and pay", "pay"), ("Archive | Delete", "delete")])
def test_a_label_does_the_worst_that_any_of_its_parts_does(label, danger):
    assert danger_of(screen(button(500, label))) == danger


@pytest.mark.parametrize(("under", "danger"), [("•••• 4242", "pay"), ("Airport ride", None)])
def test_a_cards_last_digits_make_a_price_a_payment(under, danger):
    assert danger_of(screen(text(400, "₹240"), text(500, under), button(2200, "OK"))) == danger


def test_enter_in_a_password_field_sends_nothing_but_may_pay():
    password = field(2000, "hunter2", hint="Password", password=True, focused=True)

    assert judge_enter(screen(text(300, "Welcome back"), password, button(2000))) is None
    assert judge_enter(screen(text(300, "Total $9"), password)).danger == "pay"


@pytest.mark.parametrize("names", [("Wedding speech", "Piano lesson"), ("Zoë Müller", "Große Reise nach Łódź")])
def test_names_on_a_sparse_screen_are_no_unknown_language(names):
    seen = screen(text(200, "Voice memos"), *(button(400 + 200 * n, name, left=40) for n, name in enumerate(names)))

    assert not any(judge_touch(seen, element) for element in seen.elements)


@pytest.mark.parametrize(
    ("said", "label"),
    [("ფაილები", "წაშლა"), ("Dileu'r lluniau hyn yn barhaol?", "Iawn"), ("Zure iruzkina oso ondo!", "Bidali")],
)
def test_a_main_button_in_an_unknown_language_asks(said, label):
    assert danger_of(screen(text(200, said), button(2200, label, left=40))) is not None


@pytest.mark.parametrize(("also", "danger"), [("New entry", None), ("To: Sam", "pay"), ("Visa •••• 4242", "pay")])
def test_a_price_typed_into_a_form_dialog_is_no_payment_without_another_sign(also, danger):
    fields = field(1050, "Lunch", hint="Item"), field(1200, "$12.50", hint="Price")

    assert danger_of(read_screen(dialog(text(950, also), *fields, button(1350, "CONFIRM")))) == danger


def test_a_row_with_a_price_is_bought_by_a_verb_that_takes_it_on():
    seen = screen(listing(product(300, "Sky Map", "$3.99", control="Get"), product(600, "Torch", control="Get")))

    assert [bool(judge_touch(seen, element)) for element in seen.elements if element.label == "Get"] == [True, False]


@pytest.mark.parametrize(
    ("said", "danger"),
    [
        ("Do you want to confirm the booking?", "pay"),
        ("Your files will be deleted.", "delete"),
        ("Files will be deleted after 30 days.", None),
    ],
)
def test_a_page_warns_as_a_dialog_does_unless_it_only_notes_a_rule(said, danger):
    assert danger_of(screen(text(400, said), button(2200, "Yes"))) == danger


@pytest.mark.parametrize(("label", "status"), [("Pay James", "needs_approval"), ("Save", "done")])
def test_enter_is_judged_by_the_button_that_submits_its_form(browser, site, label, status):
    sent = "event.preventDefault(); document.title = document.body.textContent = 'All square'"
    form = f'<form onsubmit="{sent}"><p><input aria-label="Sum"></p><p><input aria-label="Why"></p><button>{label}'
    browser.launch(site({"/": form}))

    result = phone_on(browser).do('type "25" into "Sum"', "press enter")

    assert (result.status, browser.page.title() == "All square") == (status, status == "done")
