"""MiniWoB++ in the browser device. The pages come from its wheel, and only their own reward says what was right."""

import contextlib
import functools
import http.server
import importlib.util
import threading
from collections.abc import Iterator
from pathlib import Path

from tapwright.devices.browser import Browser
from tapwright.devices.browser.launch import Viewport

# The instruction is given as the task, and the score must not be in the agent's sight. Nor may a new episode begin.
_START = """seed => {
    const style = document.createElement("style");
    style.textContent = `#reward-display, #click-canvas, #sync-task-cover { display: none !important }
        #query { visibility: hidden }`;
    document.head.append(style);
    Math.seedrandom(String(seed));
    core.EPISODE_MAX_TIME = 3600000;
    core.startEpisodeReal();
    core.startEpisode = () => {};
}"""


class _Quiet(http.server.SimpleHTTPRequestHandler):
    def guess_type(self, path: str) -> str:
        return f"{super().guess_type(path)}; charset=utf-8"

    def log_message(self, *_: object) -> None:
        pass


class Episodes:
    def __init__(self, browser: Browser, address: str) -> None:
        self.browser, self._address = browser, address

    def start(self, task: str, seed: int) -> str:
        """Returns the instruction."""
        self.browser.launch(f"{self._address}/miniwob/{task}.html")
        page = self.browser.page
        page.wait_for_load_state("load")
        # With no history, Back cannot leave the episode.
        session = self.browser.context.new_cdp_session(page)
        session.send("Page.resetNavigationHistory")
        session.detach()  # each one that stays slows the page
        page.evaluate(_START, seed)
        page.wait_for_function("WOB_TASK_READY")
        said = page.evaluate("core.getUtterance()")
        return said["utterance"] if isinstance(said, dict) else said

    def outcome(self) -> str:
        """ "wrong" is an episode that the agent ended without the full reward."""
        is_over, reward = self.browser.page.evaluate("[window.WOB_DONE_GLOBAL, window.WOB_RAW_REWARD_GLOBAL]")
        return "unfinished" if not is_over else "right" if reward == 1 else "wrong"


@contextlib.contextmanager
def episodes() -> Iterator[Episodes]:
    package = importlib.util.find_spec("miniwob")
    if package is None:
        raise SystemExit("MiniWoB++ is not installed. Run: pip install --no-deps miniwob==1.1.0")
    handler = functools.partial(_Quiet, directory=Path(package.origin).parent / "html")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        with contextlib.closing(Browser(f"{address}/miniwob/", Viewport(160, 356, 2.575), stays_local=True)) as browser:
            yield Episodes(browser, address)
        server.shutdown()
