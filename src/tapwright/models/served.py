"""What every served model shares: backing off, dropping what a server refuses, and errors that name the remedy."""

import re
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any

from tapwright.clock import Clock
from tapwright.errors import ModelError, ModelNotReady
from tapwright.models import Prompt, Reply, http
from tapwright.models.http import Refusal
from tapwright.models.providers import Provider
from tapwright.remedies import Remedy

ROOM_TO_THINK = 4000
"""A hosted model's reasoning counts against its limit of tokens."""
_ATTEMPTS = 4
_BACK_OFF_SLICE = 0.25
_MAX_WAIT_SECONDS = 60.0
_OVERFLOW = re.compile(r"context.{0,12}(size|length|window)|too long|too many tokens|maximum context", re.IGNORECASE)
_BILLING = re.compile(r"credit|billing|balance|arrear", re.IGNORECASE)
_PICTURE = re.compile(r"image|vision|multimodal|mmproj", re.IGNORECASE)
_CONSTRAINT = re.compile(r"schema|format|grammar|regex|structured|output_config", re.IGNORECASE)
_CLOUD_TAG = re.compile(r":\s*([^:/]*-)?cloud\s*$", re.IGNORECASE)


class ServedModel(ABC):
    def __init__(self, name: str, provider: Provider, base_url: str, clock: Clock) -> None:
        self.name, self.provider, self.base_url, self._clock = name, provider, base_url.rstrip("/"), clock
        self.model = name.partition("/")[2]
        self.can_see = self.takes_constraints = self.takes_extras = True
        self.is_forwarded = bool(_CLOUD_TAG.search(self.model))
        """Whether the server passes its prompts to another machine, as Ollama does for a cloud model."""
        self._is_local_only = False

    def keep_local(self) -> None:
        """Refuses a forwarded model, now and before each prompt."""
        self._is_local_only = True
        if self.is_forwarded:
            raise ModelNotReady(f"{self.name} is a cloud model, which is not on this machine. {Remedy.LOCAL_MODEL}")

    def complete(self, prompt: Prompt) -> Reply:
        """A part of the request that was left out stays out only if that helped. A 400 can also mean moderation.

        A refusal of the user's own schema says nothing about other prompts: Anthropic takes only some of JSON Schema.
        """
        abilities = self.can_see, self.takes_constraints, self.takes_extras
        reply = None
        try:
            reply = self._complete(prompt)
        finally:
            if reply is None or prompt.schema:
                self.can_see, self.takes_constraints, self.takes_extras = abilities
        return reply

    def _complete(self, prompt: Prompt) -> Reply:
        attempt = 0
        first = None
        while True:
            try:
                if self._is_local_only:
                    self._check_is_local(prompt)
                return self._send(prompt if self.can_see else replace(prompt, image=None))
            except (LookupError, TypeError, AttributeError, ValueError):
                refusal = Refusal(200, "the reply is not in this provider's form")
            except Refusal as error:
                refusal = error
            if self._give_way(refusal, prompt):
                first = first or refusal
                continue
            attempt += 1
            wait = 2.0 ** (attempt - 1) if refusal.retry_after is None else refusal.retry_after
            if attempt == _ATTEMPTS or wait > _MAX_WAIT_SECONDS or not _may_pass(refusal):
                is_our_doing = first and refusal.status == first.status and not _OVERFLOW.search(refusal.said)
                raise self._explained(first if first and is_our_doing else refusal) from None
            self._back_off(wait, prompt)

    def _check_is_local(self, prompt: Prompt) -> None:
        """A copy of a cloud model can have any name, and Ollama serves the other APIs too. So every server is asked."""
        url = f"{self.base_url.removesuffix('/v1')}/api/show"
        try:
            self.is_forwarded = bool(self._post(url, {"model": self.model}, {}, prompt).get("remote_host"))
        except Refusal as refusal:
            if self.provider.api == "ollama" or refusal.status in (0, 500):  # or else it is not Ollama
                raise
        self.keep_local()

    def _post(self, url: str, body: object, headers: dict[str, str], prompt: Prompt) -> dict[str, Any]:
        is_hosted = bool(self.provider.key) and not http.is_loopback(url)
        return http.request(url, body, headers, http.HOSTED_TIMEOUT if is_hosted else http.TIMEOUT, prompt.check_cancel)

    def _back_off(self, seconds: float, prompt: Prompt) -> None:
        whole, rest = divmod(seconds, _BACK_OFF_SLICE)
        for pause in [_BACK_OFF_SLICE] * int(whole) + [rest]:
            prompt.check_cancel()
            self._clock.sleep(pause)

    @abstractmethod
    def _send(self, prompt: Prompt) -> Reply: ...

    def _give_way(self, refusal: Refusal, prompt: Prompt) -> bool:
        """Leaves out one optional part of the request."""
        is_invalid = refusal.status in (400, 422, 501)
        is_about_something_else = _OVERFLOW.search(refusal.said) or _BILLING.search(refusal.said)
        if is_about_something_else or not (is_invalid or refusal.status in (404, 500)):
            return False
        if prompt.image and self.can_see and _PICTURE.search(refusal.said):
            self.can_see = False
        elif self.takes_constraints and _CONSTRAINT.search(refusal.said):
            self.takes_constraints = False
        elif is_invalid and self.takes_extras:
            self.takes_extras = False
        elif is_invalid and self.takes_constraints:
            self.takes_constraints = False
        elif is_invalid and prompt.image and self.can_see:
            self.can_see = False
        else:
            return False
        return True

    def _declined(self, reason: str) -> ModelError:
        """Asking again would only meet the same filter."""
        return ModelError(f"{self.name} declined this screen or task: {reason.rstrip('.')}. Choose another model.")

    def _explained(self, refusal: Refusal) -> ModelError:
        status, key = refusal.status, self.provider.key
        said = refusal.said.replace(key, "[the key]") if key else refusal.said
        answered = f"{self.name} answered {status}: {said or 'no reason was given'}"
        if _OVERFLOW.search(said):
            return ModelError(f"{answered}. The prompt does not fit the model's context: give it 4,096 tokens or more.")
        if status == 0:
            kind = ModelError if "timed out" in said else ModelNotReady
            return kind(f"No answer from {self.base_url} ({said}). Start the server. {Remedy.CHECK_MODEL}")
        if status in (401, 403) or "api key" in said.lower():
            place = (
                "that was saved" if self.provider.saved_key else f"in {' or '.join(self.provider.keys) or 'the server'}"
            )
            return ModelNotReady(f"{answered}. Check the key {place}. {Remedy.OTHER_MODEL}")
        if status in (404, 405) or 300 <= status < 400:
            pull = f" It may need `ollama pull {self.model}`." if self.provider.api == "ollama" else ""
            return ModelNotReady(f"{answered}. {Remedy.CHECK_MODEL}{pull}")
        if status == 200:
            return ModelError(f"{self.base_url} did not answer as a model's server does ({said}). {Remedy.CHECK_MODEL}")
        is_about_money = status in (402, 429) or _BILLING.search(said)
        remedy = "Check the account's credit and rate limit" if is_about_money else "Try again later"
        return ModelError(f"{answered}. {remedy}. {Remedy.OTHER_MODEL}")


def _may_pass(refusal: Refusal) -> bool:
    # DashScope calls its limit for each minute a quota too.
    is_spent = "quota" in refusal.said and "token-limit" not in refusal.said and refusal.retry_after is None
    if _OVERFLOW.search(refusal.said) or is_spent:
        return False
    if refusal.status == 0:
        return not re.search("refused|timed out|not known|nodename", refusal.said, re.IGNORECASE)
    return refusal.status in (200, 408, 409, 429) or refusal.status >= 500
