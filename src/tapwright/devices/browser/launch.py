"""Starting Chromium: the system's own where one starts, else Playwright's."""

import contextlib
import os
import re
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tapwright.devices.browser import cookies
from tapwright.errors import UsageError

if TYPE_CHECKING:
    from playwright.sync_api import BrowserContext

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge")
_LOOPBACK_ONLY = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
_NO_SANDBOX = re.compile("sandboxing failed|No usable sandbox|sandbox helper|move to new namespace")
_AGENT = (
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36"
)


class Viewport(NamedTuple):
    width: int = 412
    height: int = 915
    scale: float = 2.0


def launch(
    stack: contextlib.ExitStack,
    viewport: Viewport,
    is_shown: bool,
    profile: Path | None,
    stays_local: bool,
    sandbox: bool,
) -> "BrowserContext":
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        raise UsageError("A browser device needs Playwright. Install Tapwright with the `browser` extra.") from None
    chromium = stack.enter_context(sync_playwright()).chromium
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # for whom Chromium has no sandbox
    options: dict[str, Any] = {
        "viewport": {"width": viewport.width, "height": viewport.height},
        "device_scale_factor": viewport.scale,
        "user_agent": _AGENT,
        "accept_downloads": False,
        "args": _LOOPBACK_ONLY if stays_local else [],
        "headless": not is_shown,
        "handle_sigint": False,  # Ctrl-C ends the run, which then closes it
        "chromium_sandbox": sandbox and not is_root,  # Playwright turns it off unless this is True
    }
    complaints = []
    programs: list[dict[str, Any]] = [{"executable_path": path} for path in map(shutil.which, _PROGRAMS) if path]
    for source in *programs, {"channel": "chrome"}, {"channel": "msedge"}, {}:
        try:
            context = chromium.launch_persistent_context(profile or "", **options, **source)
        except Error as error:
            complaints.append(error.message)
        else:
            stack.callback(_close, context)
            if profile:
                cookies.restore(context, profile)
                stack.callback(cookies.keep, context, profile)
            return context
    if any(map(_NO_SANDBOX.search, complaints)):
        raise UsageError(
            "Chromium did not start, because this system does not let it set up its sandbox. Install Chrome, or your "
            "system's own Chromium. To run without that protection, on sites that you trust, set TAPWRIGHT_SANDBOX=off."
        )
    complaint = complaints[0 if programs else -1].partition("\n")[0]
    remedy = "Close any other browser that uses that profile, or run" if profile else "Run"
    raise UsageError(f"Chromium did not start: {complaint}. {remedy} `playwright install chromium`.")


def _close(context: "BrowserContext") -> None:
    from playwright.sync_api import Error

    with contextlib.suppress(Error):
        context.close()
