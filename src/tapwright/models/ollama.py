"""Ollama's own API. Its OpenAI-style one cannot set the context, and cuts a long prompt without a word."""

import base64
from typing import Any

from tapwright.models import Prompt, Reply
from tapwright.models.grammar import LINES_NOTE
from tapwright.models.served import ServedModel

_CONTEXT = 8192


class OllamaModel(ServedModel):
    def body(self, prompt: Prompt) -> dict[str, Any]:
        user: dict[str, Any] = {"role": "user", "content": prompt.text}
        if prompt.image:
            user["images"] = [base64.b64encode(prompt.image).decode()]
        system = prompt.system + LINES_NOTE if prompt.grammar else prompt.system
        body = {
            "model": self.model,
            "messages": [{"role": "system", "content": system}, user],
            "stream": False,
            "truncate": False,
            "options": {"num_ctx": _CONTEXT, "num_predict": prompt.max_tokens, "temperature": 0},
        }
        if self.takes_extras:
            body["think"] = False
        if self.takes_constraints and (schema := prompt.grammar.schema() if prompt.grammar else prompt.schema):
            body["format"] = schema
        return body

    def _send(self, prompt: Prompt) -> Reply:
        data = self._post(f"{self.base_url.removesuffix('/v1')}/api/chat", self.body(prompt), {}, prompt)
        self.is_forwarded |= bool(data.get("remote_host"))
        read, written = (int(data.get(name) or 0) for name in ("prompt_eval_count", "eval_count"))
        return Reply(str(data["message"]["content"]), read, written, is_cut_off=data.get("done_reason") == "length")
