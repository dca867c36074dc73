"""Anthropic's messages."""

import base64
from typing import Any

from tapwright.models import Prompt, Reply
from tapwright.models.grammar import LINES_NOTE, LINES_SCHEMA
from tapwright.models.served import ROOM_TO_THINK, ServedModel

_API_VERSION = "2023-06-01"


class ClaudeModel(ServedModel):
    def body(self, prompt: Prompt) -> dict[str, Any]:
        content: list[dict[str, Any]] = [{"type": "text", "text": prompt.text}]
        if prompt.image:
            source = {"type": "base64", "media_type": "image/jpeg", "data": base64.b64encode(prompt.image).decode()}
            content.insert(0, {"type": "image", "source": source})
        system = prompt.system + LINES_NOTE if prompt.grammar else prompt.system
        body = {
            "model": self.model,
            "max_tokens": prompt.max_tokens + ROOM_TO_THINK,
            "system": [{"type": "text", "text": system, "cache_control": {"type": "ephemeral"}}],
            "messages": [{"role": "user", "content": content}],
        }
        if self.takes_constraints and (schema := LINES_SCHEMA if prompt.grammar else prompt.schema):
            body["output_config"] = {"format": {"type": "json_schema", "schema": schema}}
        return body

    def _send(self, prompt: Prompt) -> Reply:
        headers = {"x-api-key": self.provider.key, "anthropic-version": _API_VERSION}
        message = self._post(f"{self.base_url}/v1/messages", self.body(prompt), headers, prompt)
        if message.get("stop_reason") == "refusal":
            raise self._declined((message.get("stop_details") or {}).get("explanation") or "no reason was given")
        usage = message["usage"]
        cached = int(usage.get("cache_read_input_tokens") or 0)
        text = "".join(block["text"] for block in message["content"] if block["type"] == "text")
        return Reply(
            "" if message.get("stop_reason") == "schema_enforcement_failed" else text,
            int(usage["input_tokens"]) + cached + int(usage.get("cache_creation_input_tokens") or 0),
            int(usage["output_tokens"]),
            cached,
            is_cut_off=message.get("stop_reason") == "max_tokens",
        )
