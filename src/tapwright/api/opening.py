"""Opens a session. The phone's driver takes a second to start, and so the rest of Tapwright is loaded meanwhile."""

import contextlib
from collections.abc import Callable
from typing import TYPE_CHECKING

from tapwright.api.devices import kind_of, open_device
from tapwright.api.ownership import Ownership
from tapwright.devices import Borrowed, Device
from tapwright.errors import PhoneInUse
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings

if TYPE_CHECKING:
    from tapwright.api.session import Session
    from tapwright.models import Model
    from tapwright.runtime.consent import Question


def open_session(
    settings: Settings,
    home: Home,
    ask: Callable[[str], bool] | None = None,
    hand_over: Callable[[str], str] | None = None,
    ask_consent: Callable[["Question"], bool] | None = None,
    inquire: Callable[[str], str] | None = None,
) -> "Session":
    """Connects to the device that the settings name. Without `ask_consent`, `ask` gets those questions as text."""
    model = _open_model(settings) if settings.model else None
    device = open_device(settings, home)
    kind = kind_of(settings.device)
    ownership = Ownership.of(device.name, home) if kind is None or kind.is_shared else Ownership()
    _warm_up(device, ownership)

    from tapwright.api.session import Session

    if ask and not ask_consent:
        ask_consent = as_text(ask)
    session = Session(device, settings, home, ask_consent, model, hand_over, ask, inquire)
    session.ownership = ownership
    return session


def as_text(ask: Callable[[str], bool]) -> Callable[["Question"], bool]:
    return lambda question: ask(str(question))


def _open_model(settings: Settings) -> "Model | None":
    from tapwright.api.models import open_model

    return open_model(settings)


def _warm_up(device: Device, ownership: Ownership) -> None:
    """Starts the driver, unless another run has the phone. If no call follows, it stops again by itself."""
    if isinstance(device, Borrowed):
        with contextlib.suppress(PhoneInUse), ownership.held(timeout=0), device.in_use():
            pass
