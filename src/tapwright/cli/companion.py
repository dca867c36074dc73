"""The `companion` command."""

import contextlib
from functools import partial
from typing import Annotated

from typer import Option

from tapwright.cli import options
from tapwright.cli.terminal import Terminal


def companion(
    device: Annotated[
        str, Option(metavar="NAME", help="`companion` on the phone itself, or an adb serial from a computer.")
    ] = "companion",
    allow: options.Allow = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    vision: options.Vision = None,
    local_only: options.LocalOnly = None,
) -> None:
    """Pair with the companion app, and carry out what is asked of its bubble."""
    from getpass import getpass

    from tapwright.api.devices import is_companion, pair
    from tapwright.api.models import check_model_name
    from tapwright.bubble import Bubble

    terminal = Terminal()
    device = device if is_companion(device) else f"companion:{device}"
    advice = {"model": model, "base_url": base_url, "vision": vision, "local_only": local_only}
    settings, home = terminal.settings(device=device, allow=allow or None, **advice)
    with terminal.errors(), contextlib.suppress(KeyboardInterrupt):
        check_model_name(settings)
        ask = partial(getpass, "The pairing secret that the app shows: ") if terminal.can_ask else None
        secret = pair(device, home, ask)
        Bubble(settings, home, secret, terminal.show).serve(lambda: terminal.say("Serving the bubble. Ctrl-C ends it."))
