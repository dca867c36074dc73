"""OpenAI's chat completions, which most providers and runtimes speak."""

import base64
from typing import Any

from tapwright.models import Prompt, Reply, http
from tapwright.models.grammar import LINES_NOTE, LINES_SCHEMA, Grammar
from tapwright.models.served import ROOM_TO_THINK, ServedModel


class ChatModel(ServedModel):
    def body(self, prompt: Prompt) -> dict[str, Any]:
        provider = self.provider
        wraps_lines = prompt.grammar is not None and provider.constraint == "fixed schema"
        content: Any = prompt.text
        if prompt.image:  # before the text, so that another question about it finds it in the cache
            url = f"data:image/jpeg;base64,{base64.b64encode(prompt.image).decode()}"
            content = [{"type": "image_url", "image_url": {"url": url}}, {"type": "text", "text": prompt.text}]
        instructions = prompt.system + LINES_NOTE if wraps_lines else prompt.system
        system = {"role": "system", "content": instructions}
        body: dict[str, Any] = {"model": self.model, "messages": [system, {"role": "user", "content": content}]}
        limit = prompt.max_tokens
        if not provider.is_local and self.takes_extras:
            limit += ROOM_TO_THINK
        body[provider.limit_name if self.takes_extras else "max_tokens"] = limit
        if self.takes_extras:  # hosted reasoning models refuse a temperature
            body |= provider.extra | ({"temperature": 0} if provider.is_local or prompt.is_greedy else {})
        if self.takes_constraints and prompt.schema:
            body |= _schema_field("data", prompt.schema, is_strict=False)
        elif self.takes_constraints and prompt.grammar:
            body |= self._constraint(prompt.grammar)
        return body

    def _constraint(self, grammar: Grammar) -> dict[str, Any]:
        match self.provider.constraint:
            case "gbnf":
                return {"grammar": grammar.gbnf()}
            case "regex":
                return {"response_format": {"type": "regex", "regex": grammar.regex()}}
            case "structured outputs":
                return {"structured_outputs": {"regex": grammar.regex()}}
            case "fixed schema":
                return _schema_field("reply", LINES_SCHEMA, is_strict=True)

    def _send(self, prompt: Prompt) -> Reply:
        body = self.body(prompt)
        headers = {"Authorization": f"Bearer {self.provider.key}"} if self.provider.key else {}
        data = self._post(f"{self.base_url}/chat/completions", body, headers, prompt)
        if error := data.get("error"):  # a router passes on its provider's failure with a status of 200
            raise http.Refusal(error["code"] if isinstance(error.get("code"), int) else 502, str(error.get("message")))
        choice, usage = data["choices"][0], data.get("usage") or {}
        ending = str(choice.get("finish_reason"))
        if ending.startswith("content_filter"):  # Gemini adds its reason, and sends no message
            raise self._declined(ending)
        if reason := choice["message"].get("refusal"):
            raise self._declined(reason)
        content = choice["message"].get("content") or ""
        written = int(usage.get("completion_tokens") or 0)
        read = int(usage.get("prompt_tokens") or 0)
        limit = body.get("max_tokens") or body["max_completion_tokens"]
        return Reply(
            content if isinstance(content, str) else "".join(part.get("text", "") for part in content),
            read,
            max(written, int(usage.get("total_tokens") or 0) - read),  # Gemini counts its thinking only in the total
            int((usage.get("prompt_tokens_details") or {}).get("cached_tokens") or 0),
            is_cut_off=ending == "length" or written >= limit,  # LiteRT-LM never says so
            cost=float(usage["cost"]) if usage.get("cost") is not None else None,
        )


def _schema_field(name: str, schema: dict[str, Any], is_strict: bool) -> dict[str, Any]:
    wrapped = {"name": name, "strict": is_strict, "schema": schema}
    return {"response_format": {"type": "json_schema", "json_schema": wrapped}}
