"""A secret shows in no result and no stored file, whatever the app does with it."""

import pytest

from tests.support import Slides, dump, field, node, phone_on, text


def everything_kept(result, home):
    return str(result) + "".join(file.read_text() for file in home.rglob("*.jsonl"))


def typed(device):
    return "".join(sent for sent in device.inputs if isinstance(sent, str))


def in_boxes(code):
    boxes = [
        node((40 + 170 * place, 500, 190 + 170 * place, 650), kind="EditText", text=code[place : place + 1])
        for place in range(1, 6)
    ]
    return [node((40, 500, 190, 650), kind="EditText", text=code[:1], hint="Code", focused=not code), *boxes]


@pytest.mark.parametrize(
    "show",
    [
        in_boxes,
        lambda code: [field(500, " ".join(filter(None, (code[:3], code[3:]))), hint="Code", focused=True)],
        lambda code: [field(500, code, hint="Code", focused=True), text(900, f"{code[:2]}-{code[2:]} is not right")],
    ],
    ids=["split", "reformatted", "echoed"],
)
def test_a_secret_is_hidden_however_the_app_shows_it(show, home, monkeypatch):
    monkeypatch.setenv("TAPWRIGHT_SECRET_CODE", "739582")
    device = Slides(lambda device: dump(text(200, "Sign in"), *show(typed(device)[:6])))

    kept = everything_kept(phone_on(device).do('type "{secret:CODE}" into "Code"'), home)

    assert typed(device).startswith("739582")
    assert not any(part in kept for part in ("739582", "739 582", "9582", '"9"'))


@pytest.mark.parametrize("target", ["Password", "Pass phrase"])
def test_a_plain_password_is_hidden_though_its_field_is_not_found(target, home):
    device = Slides(dump(field(500, hint="Secret word", password=True), field(700, hint="Name")))

    result = phone_on(device).do(f'type "hunter-22" into "{target}"')

    assert result.status == "failed"
    assert "hunter-22" not in everything_kept(result, home)


def test_a_password_in_a_task_is_hidden(phone, sim, home):
    result = phone.run('open Shop, then tap Account, then type "hunter-22" into Password')

    assert sim.state.values["shop.password"] == "hunter-22"
    assert "hunter-22" not in everything_kept(result, home)
