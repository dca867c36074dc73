import json
import re
import subprocess
import sys
from dataclasses import replace
from importlib import import_module  # the SDKs take seconds to load, and most workers need none

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from tapwright import UsageError
from tapwright.clock import VirtualClock
from tapwright.errors import ModelError
from tapwright.models import Prompt, Reply
from tapwright.models.prices import cost_of
from tapwright.models.providers import PROVIDERS
from tapwright.policies.model.prompt import grammar_for
from tapwright.policies.model.replies import read_reply
from tests.adb import free_port
from tests.models.mock import envelope, model_at, provider
from tests.support import button, field, screen

SCREEN = screen(button(300, "Pay $5 (now)"), field(600, hint="Name"))
PROMPT = Prompt("Rules", "Task", b"jpeg", grammar_for(SCREEN))


@pytest.fixture(autouse=True)
def keys(home, monkeypatch):
    for name in (name for entry in PROVIDERS.values() for name in entry.keys):
        monkeypatch.setenv(name, f"key-in-{name}")


def sent(name, prompt=PROMPT):
    with provider("tap [1]") as server:
        assert model_at(server.url, f"{name}/m").complete(prompt) == Reply("tap [1]", 1000, 100)
    return server.requests[0]


def assert_fits(kind, body):
    """The SDK's own type accepts the body, and knows every field of it."""

    def forced(value):  # lists are validated only as they are read
        if isinstance(value, dict):
            return {name: forced(inner) for name, inner in value.items()}
        return value if isinstance(value, str) or not hasattr(value, "__iter__") else list(map(forced, value))

    adapter = TypeAdapter(kind)
    assert forced(adapter.validate_python(body)) == body


@pytest.mark.parametrize("name", ["openai", "gemini", "openrouter", "qwen"])
def test_a_hosted_request_fits_openais_types_and_has_one_schema_for_every_screen(name):
    request, other = sent(name), sent(name, replace(PROMPT, grammar=grammar_for(screen(button(9, "Other")))))

    assert request["body"] == other["body"]
    assert request["body"].pop("enable_thinking", False) is False
    assert_fits(import_module("openai.types.chat").CompletionCreateParams, request["body"])
    assert request["headers"]["Authorization"] == f"Bearer key-in-{PROVIDERS[name].keys[0]}"


def test_anthropics_request_fits_its_types():
    body = sent("anthropic")["body"]

    assert_fits(import_module("anthropic.types").MessageCreateParams, body)
    assert body["system"][0]["cache_control"] == {"type": "ephemeral"}


def test_ollamas_request_fits_its_types_and_forbids_cutting_the_prompt():
    request = sent("ollama", replace(PROMPT, image=None))

    assert (request["path"], request["body"].pop("truncate")) == ("/api/chat", False)
    parsed = import_module("ollama._types").ChatRequest(**request["body"])
    assert parsed.model_dump(exclude_none=True) == request["body"]
    assert request["body"]["options"]["num_ctx"] >= 4096


@pytest.mark.parametrize(
    ("name", "where"),
    [("llamacpp", "grammar"), ("vllm", "structured_outputs"), ("litert", "response_format"), ("ollama", "format")],
)
def test_a_local_runtime_is_held_to_the_targets_on_screen_and_gets_no_key(name, where):
    request = sent(name)

    assert "Name" in json.dumps(request["body"][where])
    assert "Authorization" not in request["headers"]


@given(st.from_regex(PROMPT.grammar.regex(), fullmatch=True, alphabet=st.characters(codec="ascii")))
def test_whatever_the_grammar_allows_can_be_read(reply):
    decision = read_reply(reply, False, SCREEN.frame)

    assert not decision.problem or len(set(reply.splitlines())) < len(reply.splitlines())


def test_the_grammar_allows_no_target_that_is_not_there():
    allowed = re.compile(PROMPT.grammar.regex()).fullmatch

    assert allowed('type "Kim" into "Name"\ntap "Pay $5 (now)"')
    assert not any(map(allowed, ["tap [3]", 'tap "Cancel"', 'type "Kim" into [1]', ""]))


def test_a_compatible_server_needs_no_key_and_no_sdk(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    script = "import sys, tapwright; tapwright.connect('practice', model='openai/m', base_url=sys.argv[1]).run('x y')"

    with provider('fail "no"') as server:
        subprocess.run(
            [sys.executable, "-c", f"{script}; assert 'pydantic' not in sys.modules", server.url], check=True
        )

    assert server.requests


@pytest.mark.parametrize("name", ["openai", "anthropic", "llamacpp"])
def test_a_busy_server_is_waited_for(name):
    clock = VirtualClock()
    with provider((429, {}, ("Retry-After", "7")), (503, "<html><h1>Busy</h1></html>"), "tap [1]") as server:
        assert model_at(server.url, f"{name}/m", clock).complete(PROMPT).text == "tap [1]"

    assert clock.now() == 7 + 2


@pytest.mark.parametrize(
    ("reply", "said", "requests"),
    [
        (
            (401, {"error": {"message": "Bad key-in-OPENAI_API_KEY"}}),
            r"401: Bad \[the key\]. Check the key in OPENAI_API_KEY",
            1,
        ),
        ((404, {"error": "model not found"}), "404: model not found. Check the model's name", 1),
        ((400, {"error": {"message": "This model's maximum context length is 512"}}), "does not fit", 1),
        ((502, "<html><style>p{}</style><p>Bad gateway</p></html>"), "502: Bad gateway", 4),
        ((200, "<html>Sign in to the Wi-Fi</html>"), "Sign in to the Wi-Fi.*--base-url", 4),
        ((200, {"choices": []}), "not in this provider's form", 4),
    ],
)
def test_a_failure_gives_its_status_and_remedy(reply, said, requests):
    with provider(reply) as server, pytest.raises(ModelError, match=said):
        model_at(server.url, "openai/m").complete(PROMPT)

    assert len(server.requests) == requests


def test_a_server_that_is_not_there_is_a_matter_of_set_up():
    with pytest.raises(UsageError, match="Start the server"):
        model_at(f"http://127.0.0.1:{free_port()}", "ollama/m").complete(PROMPT)


@pytest.mark.parametrize("refused", ["response_format", "max_completion_tokens", "image_url"])
def test_what_a_server_refuses_is_left_out_from_then_on(refused):
    def picky(body):
        return (400, {"error": f"unknown field {refused}"}) if refused in json.dumps(body) else "tap [1]"

    with provider(picky) as server:
        model = model_at(server.url, "openai/m")
        replies = [model.complete(PROMPT).text for _ in range(2)]

    assert (replies, len(server.requests)) == (["tap [1]"] * 2, 3)


@pytest.mark.parametrize(
    ("name", "url", "settings", "remedy"),
    [
        ("gpt-5", None, {}, "PROVIDER/NAME"),
        ("olama/qwen", None, {}, "ollama/qwen"),
        ("openai/m", "localhost:8080", {}, "not an address"),
        ("gemini/m", None, {}, "GEMINI_API_KEY"),
        ("openai/m", None, {"local_only": True}, "not on this machine"),
        ("ollama/gpt-oss:120b-cloud", None, {"local_only": True}, "cloud model"),
        ("openai/glm-4.6:Cloud", "http://127.0.0.1:1/v1", {"local_only": True}, "cloud model"),
    ],
)
def test_a_model_that_cannot_be_used_is_refused_with_the_remedy(name, url, settings, remedy, monkeypatch):
    monkeypatch.delenv("GEMINI_API_KEY")
    monkeypatch.delenv("GOOGLE_API_KEY")

    with pytest.raises(UsageError, match=remedy):
        model_at(url, name, **settings)


@pytest.mark.parametrize(("name", "path"), [("ollama/mine", ""), ("openai/mine", "/v1")])
@pytest.mark.parametrize("shown", [(200, {"remote_host": "https://cloud.example"}), (500, {"error": "broken"})])
def test_local_only_sends_no_screen_until_ollama_says_that_the_model_is_its_own(name, path, shown):
    with provider("tap [1]", shown=shown) as server, pytest.raises(ModelError):
        model_at(server.url + path, name, local_only=True).complete(PROMPT)

    assert {request["path"] for request in server.requests} == {"/api/show"}


@pytest.mark.parametrize(("name", "shown"), [("ollama/cloud-atlas:4b", (200, {})), ("vllm/m", (404, "Not found"))])
def test_local_only_allows_a_model_that_runs_here(name, shown):
    with provider("tap [1]", shown=shown) as server:
        assert model_at(server.url, name, local_only=True).complete(PROMPT).text == "tap [1]"


@pytest.mark.parametrize(("name", "marks"), [("m:cloud", {}), ("mine", {"remote_host": "https://cloud.example"})])
def test_a_cloud_model_is_not_said_to_be_free(name, marks):
    with provider((200, {"message": {"content": "tap [1]"}, **marks})) as server:
        model = model_at(server.url, f"ollama/{name}")

        assert cost_of(model, model.complete(PROMPT), None, None) is None


def test_a_cost_is_given_only_where_prices_are_known():
    reply = Reply("", 1_000_000, 0)

    assert cost_of(model_at(None, "anthropic/claude-haiku-4-5"), reply, None, None) > 0
    assert cost_of(model_at(None, "ollama/m"), reply, None, None) == 0
    assert cost_of(model_at(None, "openai/unheard-of"), reply, None, None) is None
    assert cost_of(model_at(None, "openai/unheard-of"), reply, 3, 15) == 3


def refusing(status, message):
    return status, {"error": {"message": message}}


def test_a_refusal_that_no_concession_mends_is_reported_as_it_was_and_changes_no_later_request():
    def flagged(body):
        return refusing(400, "Unsupported parameter: 'max_tokens'" if "max_tokens" in body else "It was flagged.")

    with provider(flagged) as server:
        model = model_at(server.url, "openai/m")
        with pytest.raises(ModelError, match="flagged"):
            model.complete(PROMPT)
        server.replies = ["tap [1]"]
        model.complete(PROMPT)

    assert server.requests[-1]["body"] == server.requests[0]["body"]


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        ("gemini", {"choices": [{"finish_reason": "content_filter: PROHIBITED_CONTENT"}]}),
        ("openai", {"choices": [{"message": {"content": None, "refusal": "PROHIBITED"}, "finish_reason": "stop"}]}),
        (
            "anthropic",
            envelope("/messages", "") | {"stop_reason": "refusal", "stop_details": {"explanation": "PROHIBITED"}},
        ),
    ],
)
def test_a_provider_that_declines_is_asked_once_and_its_reason_is_given(name, reply):
    with provider((200, reply)) as server, pytest.raises(ModelError, match=r"declined.*PROHIBITED"):
        model_at(server.url, f"{name}/m").complete(PROMPT)

    assert len(server.requests) == 1


def test_a_refusal_of_the_users_schema_changes_no_later_request():
    unsupported = refusing(400, "output_config.format.schema: For 'array' type, property 'maxItems' is not supported")

    with provider("tap [1]", unsupported, "[]", "tap [1]") as server:
        model = model_at(server.url, "anthropic/m")
        prompts = PROMPT, Prompt("Rules", "Rows", schema={"type": "array", "maxItems": 3}), PROMPT
        replies = [model.complete(prompt).text for prompt in prompts]

    assert (replies[1], server.requests[-1]["body"]) == ("[]", server.requests[0]["body"])


def test_low_credit_costs_one_request_and_is_named():
    low = refusing(400, "Your credit balance is too low.")

    with provider(low) as server, pytest.raises(ModelError, match="Check the account's credit"):
        model_at(server.url, "anthropic/m").complete(PROMPT)

    assert len(server.requests) == 1


def test_a_limit_for_each_minute_is_waited_out_though_it_is_called_a_quota():
    with provider(refusing(429, "You exceeded your current quota. See error-code#token-limit"), "tap [1]") as server:
        assert model_at(server.url, "qwen/m").complete(PROMPT).text == "tap [1]"


def test_thinking_that_is_counted_only_in_the_total_is_paid_for():
    usage = {"prompt_tokens": 1000, "completion_tokens": 20, "total_tokens": 1820}

    with provider((200, {"choices": [{"message": {"content": "tap [1]"}}], "usage": usage})) as server:
        assert model_at(server.url, "gemini/m").complete(PROMPT) == Reply("tap [1]", 1000, 820)


@pytest.mark.parametrize("host", ["0.0.0.0", ":11434", "http://0.0.0.0:11434", "127.0.0.1:11434"])
def test_where_ollama_listens_is_read_as_an_address_on_loopback(host, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", host)

    assert PROVIDERS["ollama"].address == "http://127.0.0.1:11434"
