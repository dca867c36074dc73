"""Anthropic's messages, through its SDK."""

import base64
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tapwright.models import Prompt, Reply, http
from tapwright.models.grammar import LINES_NOTE, LINES_SCHEMA
from tapwright.models.served import ServedModel

if TYPE_CHECKING:
    from anthropic import Anthropic

_ROOM_TO_THINK = 4000


class ClaudeModel(ServedModel):
    def body(self, prompt: Prompt) -> dict[str, Any]:
        content: list[dict[str, Any]] = [{"type": "text", "text": prompt.text}]
        if prompt.image:
            source = {"type": "base64", "media_type": "image/jpeg", "data": base64.b64encode(prompt.image).decode()}
            content.insert(0, {"type": "image", "source": source})
        system = prompt.system + LINES_NOTE if prompt.grammar else prompt.system
        body = {
            "model": self.model,
            "max_tokens": prompt.max_tokens + _ROOM_TO_THINK,
            "system": [{"type": "text", "text": system, "cache_control": {"type": "ephemeral"}}],
            "messages": [{"role": "user", "content": content}],
        }
        if self.takes_constraints and (schema := LINES_SCHEMA if prompt.grammar else prompt.schema):
            body["output_config"] = {"format": {"type": "json_schema", "schema": schema}}
        return body

    def _send(self, prompt: Prompt) -> Reply:
        import anthropic

        try:
            message = self._client.messages.create(**self.body(prompt))
        except anthropic.APIStatusError as error:
            raise http.Refusal(error.status_code, error.response.text, error.response.headers) from None
        except anthropic.AnthropicError as error:
            raise http.Refusal(0, str(error.__cause__ or error)) from None
        usage, cached = message.usage, message.usage.cache_read_input_tokens or 0
        text = "".join(block.text for block in message.content if block.type == "text")
        return Reply(
            "" if message.stop_reason in ("refusal", "schema_enforcement_failed") else text,
            usage.input_tokens + cached + (usage.cache_creation_input_tokens or 0),
            usage.output_tokens,
            cached,
            is_cut_off=message.stop_reason == "max_tokens",
        )

    @cached_property
    def _client(self) -> "Anthropic":
        from anthropic import Anthropic

        return Anthropic(api_key=self.provider.key, base_url=self.base_url, max_retries=0, timeout=120)
