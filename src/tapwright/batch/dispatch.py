"""Hands out a batch's tasks. Each phone takes the next one as it comes free."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from typing import Protocol

from tapwright.batch.jobs import Ending, Job
from tapwright.batch.worker import Attempt
from tapwright.cancellation import POLL_SECONDS
from tapwright.errors import Stopped
from tapwright.runtime.secrets import Secrets


class Worker(Protocol):
    def attempt(self, job: Job) -> Attempt: ...

    def stop(self) -> None: ...

    def close(self) -> None: ...


class Dispatcher:
    def __init__(self, jobs: Sequence[Job], workers: Sequence[Worker], tell: Callable[[Ending | str], None]) -> None:
        self._waiting = deque(jobs)
        self._workers = workers
        self._tell = tell
        self._endings: list[Ending] = []
        self._secrets = Secrets()
        self._changed = threading.Condition()
        self._running = 0
        self._is_stopped = False
        self._loss = ""

    def run(self) -> list[Ending]:
        """Runs the tasks, and returns an ending for every one, in the order of the file."""
        with ThreadPoolExecutor(len(self._workers), "phone") as threads:
            serving = [threads.submit(self._serve, worker) for worker in self._workers]
            while wait(serving, POLL_SECONDS).not_done:
                pass  # on Windows, Ctrl-C does not end a wait that has no timeout
        for work in serving:
            work.result()
        reason = Stopped.ON_REQUEST if self._is_stopped else f"No phone was left. {self._loss}"
        if self._waiting:
            self._tell(f"{len(self._waiting)} of the tasks were never started. {reason}")
        for job in self._waiting:
            self._endings.append(self._scrubbed(Ending(job, None, "failed", reason)))
        return sorted(self._endings, key=lambda ending: ending.job.line)

    def stop(self) -> None:
        self._is_stopped = True
        for worker in self._workers:
            worker.stop()

    def _scrubbed(self, ending: Ending) -> Ending:
        self._secrets.begin_task(ending.job.task)
        return replace(ending, job=replace(ending.job, task=self._secrets.scrub(ending.job.task)))

    def _serve(self, worker: Worker) -> None:
        try:
            while job := self._take():
                attempt = Attempt(is_phone_lost=True)
                try:
                    attempt = worker.attempt(job)
                except BaseException:
                    self.stop()
                    raise
                finally:
                    self._settle(job, attempt)
                if attempt.is_phone_lost:
                    return
        finally:
            worker.close()

    def _take(self) -> Job | None:
        """Returns the next task, or None once there will be no more.

        A phone with nothing to do waits while others work, since one of them may hand its task back.
        """
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or not self._running)
            if self._is_stopped or not self._waiting:
                return None
            self._running += 1
            return self._waiting.popleft()

    def _settle(self, job: Job, attempt: Attempt) -> None:
        with self._changed:
            self._running -= 1
            self._changed.notify_all()
            self._secrets.add_passwords(attempt.passwords)
            if attempt.ending and attempt.is_phone_lost:
                self._loss = attempt.ending.reason
                self._tell(f"Going on without {attempt.ending.device}. {self._loss}")
            if attempt.ending and not (attempt.is_phone_lost and attempt.is_untouched):
                self._endings.append(self._scrubbed(attempt.ending))
                self._tell(self._endings[-1])
            else:
                self._waiting.appendleft(job)
        if attempt.ending is None:
            time.sleep(0.05)  # so that a phone which is free gets to the task first
