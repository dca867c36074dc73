"""A real llama-server with tiny models. They show that the plumbing holds, and nothing about judgement."""

import contextlib
import os
import shutil
import subprocess

import pytest

from tapwright import read_screen
from tapwright.clock import RealClock
from tapwright.knowledge.trace import read_trace
from tapwright.language import Number, Selector
from tapwright.models import Prompt, http
from tapwright.models.grammar import LINES_NOTE
from tapwright.policies.model.prompt import grammar_for, instructions, sections
from tapwright.policies.model.replies import read_reply
from tapwright.practice import PracticeDevice, PracticePhone
from tapwright.screen.picture import Picture
from tapwright.screen.render import listing
from tapwright.screen.resolve import resolve
from tests.adb import free_port, wait_until
from tests.companion.served import SECRET, Served
from tests.models.mock import model_at
from tests.support import DATA, ROOT, absent, needs_data, phone_on

pytestmark = pytest.mark.llama

CACHE = ROOT / ".cache"


@contextlib.contextmanager
def serving(*files):
    program = shutil.which("llama-server", path=f"{CACHE / 'llama' / 'bin'}{os.pathsep}{os.environ['PATH']}")
    if not program:
        absent("llama-server")
    if not all((CACHE / file).exists() for file in files):
        pytest.skip(f"{files[0]} is not in {CACHE}") if files[1:] else absent(files[0])
    port, projector = free_port(), ["--mmproj", CACHE / files[1]] if files[1:] else []
    command = [program, "-m", CACHE / files[0], *projector, "--port", str(port), "-c", "4096", "-np", "1", "--offline"]

    def is_ready():
        with contextlib.suppress(http.Refusal):
            return http.request(f"http://127.0.0.1:{port}/health")

    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            wait_until(is_ready, 120)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


@pytest.fixture(scope="module")
def url():
    with serving("distilgpt2.gguf") as address:
        yield address


def assert_valid(reply, screen):
    decision = read_reply(reply.text, reply.is_cut_off, screen.frame)
    assert not decision.problem, reply.text
    for target in (getattr(step, "target", None) for step in decision.steps):
        if isinstance(target, Number):
            assert 0 < target.value <= len(screen.elements)
        elif isinstance(target, Selector):
            resolve(screen, target)


def prompt_for(screen, image=None):
    text = sections(task="search for rice", screen=listing(screen.elements, budget=2400)) + "\n\nWhat next?"
    return Prompt(instructions(), text, image, grammar_for(screen))


@needs_data
def test_fifty_constrained_replies_on_real_screens_are_valid_and_the_prefix_is_cached(url):
    model = model_at(url, "llamacpp/smol")
    screens = [screen for path in sorted(DATA.glob("screens/*.xml")) if (screen := read_screen(path)).elements][::2][
        :50
    ]

    replies = [model.complete(prompt_for(screen)) for screen in screens]

    for reply, screen in zip(replies, screens, strict=True):
        assert_valid(reply, screen)
    fixed = len(http.request(f"{url}/tokenize", {"content": instructions()})["tokens"])
    assert len(replies) == 50
    assert all(reply.cached_tokens >= fixed for reply in replies[1:])
    assert sorted(reply.input_tokens for reply in replies)[25] < 1000


def test_it_drives_the_product_and_a_model_that_is_lost_is_not_done(url, sim):
    phone = phone_on(PracticeDevice(sim), model=model_at(url, "llamacpp/smol"), max_calls=4, vision=False)

    result = phone.run("set an alarm at 12:30 pm every Friday and Sunday, disable the vibration", app="Clock")

    calls = [event for event in read_trace(result.trace) if event["event"] == "model"]
    assert result.status != "done" or sim.state.alarms[-1]["time"] == "12:30 PM"
    assert calls[0]["reply"].startswith('plan "')
    assert all(call["cached_tokens"] > 300 for call in calls[1:])
    assert result.tokens == sum(call["input_tokens"] + call["output_tokens"] for call in calls)


def test_the_recipe_for_termux_a_bubbles_command_reaches_it_with_no_pydantic(url, home, monkeypatch):
    monkeypatch.setenv("TAPWRIGHT_PAIRING", SECRET)
    monkeypatch.setenv("TAPWRIGHT_MAX_CALLS", "1")
    options = "--model", "llamacpp", "--base-url", url, "--local-only", "--no-vision"

    with Served(PracticePhone(RealClock())) as served, served.engine_running(*options):
        served.command("wake me at half past six")
        served.await_ending(120)

    (call,) = (event for event in read_trace(next(home.glob("runs/*/trace.jsonl"))) if event["event"] == "model")
    assert call["reply"].startswith('plan "')


def test_the_schema_for_ollama_is_enforced_by_the_runtime_that_it_is_built_on(url, phone):
    phone.do('open "Shop"')
    prompt = prompt_for(screen := phone.look())

    reply = model_at(url, "llamacpp/smol").complete(
        Prompt(prompt.system + LINES_NOTE, prompt.text, schema=prompt.grammar.schema())
    )

    assert_valid(reply, screen)


def test_a_text_model_that_is_sent_a_picture_goes_on_without_it(url, phone):
    model, screen = model_at(url, "llamacpp/smol"), phone.look()

    assert_valid(model.complete(prompt_for(screen, Picture(screen).encode("JPEG"))), screen)
    assert (model.can_see, model.takes_constraints) == (False, True)


@pytest.mark.slow
def test_a_vision_model_takes_the_numbered_picture(phone, sim):
    screen = phone.look()
    picture = Picture(screen, PracticeDevice(sim).screenshot(), longest=512).numbered().encode("JPEG")

    with serving("SmolVLM-256M.gguf", "SmolVLM-256M-projector.gguf") as address:
        model = model_at(address, "llamacpp/smol")
        with_picture, without = (model.complete(prompt_for(screen, image)) for image in (picture, None))

    assert_valid(with_picture, screen)
    assert model.can_see
    assert with_picture.input_tokens > without.input_tokens + 50
