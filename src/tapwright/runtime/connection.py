"""A device, and the knowledge of it that lasts from one run to the next."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field

from tapwright.devices import Device
from tapwright.errors import Stopped
from tapwright.knowledge.phones import PhoneMemory
from tapwright.knowledge.trace import Recorder
from tapwright.runtime.apps import AppDirectory
from tapwright.runtime.consent_check import ConsentCheck
from tapwright.runtime.field_hints import FieldHints
from tapwright.runtime.gate import Gate
from tapwright.runtime.input_history import InputHistory
from tapwright.runtime.numbering import Numbering
from tapwright.runtime.pixel_reader import PixelReader
from tapwright.runtime.poller import ScreenPoller
from tapwright.runtime.scope import Scope
from tapwright.runtime.secret_policy import SecretPolicy
from tapwright.runtime.secrets import Secrets
from tapwright.runtime.stability import Stability


@dataclass(frozen=True, slots=True)
class Connection:
    device: Device
    memory: PhoneMemory
    secrets: Secrets
    pixels: PixelReader
    is_cancelled: Callable[[], bool]
    stability: Stability = field(default_factory=Stability)
    hints: FieldHints = field(default_factory=FieldHints)
    numbering: Numbering = field(default_factory=Numbering)

    def open_gate(self, task: str, trace: Recorder, scope: Scope) -> Gate:
        """Makes the parts of one run afresh. No screen, toast, input or permission of an earlier run is in them."""

        def wake() -> None:
            gate.wake()

        with contextlib.suppress(Stopped):
            self.device.toasts()  # those that nobody collected
        poller = ScreenPoller(
            self.device, self.secrets, self.pixels, self.stability, self.hints, self.is_cancelled, wake
        )
        apps = AppDirectory(self.device, self.memory)
        gate = Gate(
            self.device,
            poller,
            apps,
            self.secrets,
            SecretPolicy(self.secrets.scrub(task), apps),
            InputHistory(),
            ConsentCheck(),
            trace,
            scope,
        )
        return gate
