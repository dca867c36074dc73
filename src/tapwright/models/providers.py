"""The providers, and what sets each apart."""

import os
import re
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True, slots=True)
class Provider:
    base_url: str
    keys: tuple[str, ...] = ()
    """The variables that may hold its key. A local runtime has none."""
    api: Literal["openai", "anthropic", "ollama"] = "openai"
    constraint: Literal["fixed schema", "gbnf", "regex", "structured outputs"] = "fixed schema"
    limit_name: str = "max_tokens"
    extra: dict[str, object] = field(default_factory=dict)
    """Fields of its own, sent with every request."""
    url_variable: str = ""
    price_id: str = ""
    suggested: str = ""
    saved_key: str = field(default="", repr=False)

    @property
    def is_local(self) -> bool:
        return not self.keys

    @property
    def key(self) -> str:
        return self.saved_key or next((key for name in self.keys if (key := os.environ.get(name, "").strip())), "")

    @property
    def address(self) -> str:
        given = os.environ.get(self.url_variable, "").strip()
        if given and "://" not in given and self.api == "ollama":  # OLLAMA_HOST may be a bare host
            given = f"http://{given}{'' if ':' in given else ':11434'}"
        # It also says where the server listens, which may be everywhere.
        return re.sub(r"://(?:0\.0\.0\.0|\[::\]|(?=:))", "://127.0.0.1", given, count=1) or self.base_url


_NO_THINKING: dict[str, object] = {"chat_template_kwargs": {"enable_thinking": False}}

PROVIDERS = {
    "anthropic": Provider(
        "https://api.anthropic.com",
        ("ANTHROPIC_API_KEY",),
        api="anthropic",
        url_variable="ANTHROPIC_BASE_URL",
        price_id="anthropic",
        suggested="claude-haiku-4-5",
    ),
    "openai": Provider(
        "https://api.openai.com/v1",
        ("OPENAI_API_KEY",),
        limit_name="max_completion_tokens",
        url_variable="OPENAI_BASE_URL",
        price_id="openai",
        suggested="gpt-5.4-mini",
    ),
    "gemini": Provider(
        "https://generativelanguage.googleapis.com/v1beta/openai",
        ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
        extra={"reasoning_effort": "low"},
        price_id="google",
        suggested="gemini-flash-latest",
    ),
    "qwen": Provider(
        "https://dashscope-intl.aliyuncs.com/compatible-mode/v1",
        ("DASHSCOPE_API_KEY",),
        extra={"enable_thinking": False},
        suggested="qwen-plus",
    ),
    "openrouter": Provider(
        "https://openrouter.ai/api/v1", ("OPENROUTER_API_KEY",), price_id="openrouter", suggested="openai/gpt-5.4-mini"
    ),
    "ollama": Provider("http://127.0.0.1:11434", api="ollama", url_variable="OLLAMA_HOST"),
    "llamacpp": Provider("http://127.0.0.1:8080/v1", constraint="gbnf", extra={"cache_prompt": True, **_NO_THINKING}),
    "vllm": Provider("http://127.0.0.1:8000/v1", constraint="structured outputs", extra=_NO_THINKING),
    "litert": Provider("http://127.0.0.1:9379/v1", constraint="regex", limit_name="max_completion_tokens"),
}
ALIASES = {
    "llama.cpp": "llamacpp",
    "llama-cpp": "llamacpp",
    "litert-lm": "litert",
    "dashscope": "qwen",
    "google": "gemini",
}
