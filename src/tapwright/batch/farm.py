"""Workers on a Ray cluster, each on the node that its phone is plugged into."""

import contextlib
import socket
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

import ray
from ray.exceptions import RayError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from tapwright.batch.jobs import Ending, Job
from tapwright.batch.worker import Attempt, DeviceWorker
from tapwright.devices.android import AdbServer
from tapwright.errors import UsageError
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings

_SECONDS = 60


class RemoteWorker:
    def __init__(self, node: str, host: str, serial: str, settings: Settings, learned: dict[str, bytes]) -> None:
        self.name = f"{serial} on {host}"
        # Ray must never repeat a call by itself: the first may have reached the phone.
        remote: Any = ray.remote(max_restarts=0, max_task_retries=0, max_concurrency=2, **_on(node))
        self._actor = remote(_Actor).remote(replace(settings, saved_key=""), serial, learned)

    def attempt(self, job: Job) -> Attempt:
        is_untouched = True
        try:
            ray.get(self._actor.check.remote(), timeout=_SECONDS)
            is_untouched = False
            attempt: Attempt = ray.get(self._actor.attempt.remote(job))
        except RayError as error:
            reason = f"Its node was lost ({type(error).__name__}), so the task may be partly done."
            ending = Ending(job, self.name, "failed", reason)
            return Attempt(ending, is_phone_lost=True, is_untouched=is_untouched)
        return replace(attempt, ending=attempt.ending and replace(attempt.ending, device=self.name))

    def stop(self) -> None:
        self._actor.stop.remote()

    def close(self) -> None:
        with contextlib.suppress(RayError):
            ray.get(self._actor.close.remote(), timeout=_SECONDS)


@contextlib.contextmanager
def farm(
    address: str, serials: Sequence[str], settings: Settings, home: Home, tell: Callable[[str], None]
) -> Iterator[list[RemoteWorker]]:
    """Yields a worker for each ready phone on a Ray cluster. Each is given this machine's routines and notes."""
    _join(address)
    try:
        learned = {path.relative_to(home.apps).as_posix(): path.read_bytes() for path in home.apps.rglob("*.toml")}
        workers = {}
        for node in (node["NodeID"] for node in ray.nodes() if node["Alive"]):
            try:
                host, server, attached = ray.get(ray.remote(**_on(node))(_attached).remote(), timeout=_SECONDS)
            except RayError as error:
                cause = str(error).splitlines()[-1]
                tell(f"Going on without the node {node[:8]}. Is Tapwright installed there? {cause}")
                continue
            for serial in attached:
                if serial in (serials or attached) and (host, server, serial) not in workers:
                    workers[host, server, serial] = RemoteWorker(node, host, serial, settings, learned)
        if not workers:
            raise UsageError("No node of that cluster has such a phone ready. Run `tapwright devices` on each.")
        yield list(workers.values())
    finally:
        ray.shutdown()


def _join(address: str) -> None:
    """Connects to a Ray cluster, once its address is known to answer.

    Ray takes minutes to give up on an address, and starts a cluster of its own for "local".
    """
    host, _, port = address.removeprefix("ray://").rpartition(":")
    try:
        if address != "auto":
            socket.create_connection((host, int(port)), 10).close()
        ray.init(address, logging_level="ERROR", log_to_driver=False)
    except (OSError, ValueError, OverflowError, RuntimeError) as error:
        raise UsageError(
            f"No Ray cluster answers at {address} ({error}). Give the HOST:PORT that `ray start --head` printed."
        ) from None


def _on(node: str) -> dict[str, Any]:
    return {"num_cpus": 0, "scheduling_strategy": NodeAffinitySchedulingStrategy(node, soft=False)}


def _attached() -> tuple[str, AdbServer, list[str]]:
    server = AdbServer.from_environment()
    return socket.gethostname(), server, [phone.serial for phone in server.attached() if not phone.remedy]


class _Actor:
    """A worker on a node. It has two threads, so that a stop is heard, and a third that alone touches the phone."""

    def __init__(self, settings: Settings, serial: str, learned: dict[str, bytes]) -> None:
        self._apps = tempfile.TemporaryDirectory()
        self._thread = ThreadPoolExecutor(1)
        for name, content in learned.items():
            Path(self._apps.name, name).parent.mkdir(parents=True, exist_ok=True)
            Path(self._apps.name, name).write_bytes(content)
        self._worker = DeviceWorker(settings, serial, Path(self._apps.name))

    def check(self) -> None:
        """Answers if the node is alive."""

    def attempt(self, job: Job) -> Attempt:
        return self._thread.submit(self._worker.attempt, job).result()

    def stop(self) -> None:
        self._worker.stop()

    def close(self) -> None:
        self._thread.submit(self._worker.close).result()
        self._apps.cleanup()
